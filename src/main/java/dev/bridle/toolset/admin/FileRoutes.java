package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.file.Listings;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.server.Faults;
import dev.bridle.server.http.Route;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's files. They need no turn, so an agent at work is not held up. */
record FileRoutes(Office office) {
  List<Route> routes() {
    return List.of(
        Endpoints.ofWorkspace(GET, "/files", (at, _) -> list(office.files(at))),
        Endpoints.ofWorkspace(
            DELETE,
            "/files/{name}",
            (at, http) -> delete(office.files(at), http.pathParam("name"))),
        Endpoints.ofWorkspace(
            POST,
            "/files/{folder}/{name}/keep",
            (at, http) ->
                keep(office.files(at), http.pathParam("folder"), http.pathParam("name"))));
  }

  private static JsonNode list(WorkspaceFiles files) {
    ObjectNode json = Json.object().put("workspace", files.workspace());
    for (Section section : Section.values()) {
      ArrayNode entries = json.putArray(section.folder());
      files.list(section).forEach(file -> entries.add(Listings.entry(files, file)));
    }
    return json;
  }

  /** A folder's name clears that folder. */
  private static JsonNode delete(WorkspaceFiles files, String name) {
    Optional<Section> folder = Section.below(name);
    if (folder.isPresent()) {
      return Json.object().put("cleared", name).put("deleted", files.clear(folder.get()).size());
    }
    files.delete(find(files, Section.FILES, name));
    return Json.object().put("name", name).put("deleted", 1);
  }

  private static JsonNode keep(WorkspaceFiles files, String folder, String name) {
    Section section =
        Section.below(folder)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no folder " + Faults.quote(folder) + ".",
                    "Use screenshots, recordings or downloads."));
    StoredFile file = find(files, section, name);
    return Listings.entry(files, files.keep(file)).put("kept", true).put("from", file.encodedUri());
  }

  private static StoredFile find(WorkspaceFiles files, Section section, String name) {
    return files
        .find(section, name)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "There is no file %s among the %s.".formatted(Faults.quote(name), section.folder()),
                "List the files again."));
  }
}
