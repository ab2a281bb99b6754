package dev.bridle.file;

import dev.bridle.base.Json;
import dev.bridle.file.WorkspaceFiles.Section;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What reading an address under {@code workspace://files} gives, as JSON. */
public final class Listings {
  private Listings() {}

  /** Files, with its three folders, or one of those. {@code browser}: whether one is open. */
  public static ObjectNode of(WorkspaceFiles files, Section section, boolean browser) {
    ObjectNode json = Json.object().put("workspace", files.workspace());
    if (section != Section.FILES) {
      json.put("folder", section.folder()).put("uri", section.uri());
    }
    List<StoredFile> found = files.list(section);
    ArrayNode entries = json.put("count", found.size()).putArray("files");
    found.forEach(file -> entries.add(entry(files, file)));
    if (section == Section.FILES) {
      ArrayNode folders = json.putArray("folders");
      for (Section folder : List.of(Section.SCREENSHOTS, Section.RECORDINGS, Section.DOWNLOADS)) {
        folders
            .addObject()
            .put("name", folder.folder())
            .put("uri", folder.uri())
            .put("count", files.list(folder).size());
      }
    }
    return section == Section.DOWNLOADS ? json.put("browser", browser) : json;
  }

  public static ObjectNode entry(WorkspaceFiles files, StoredFile file) {
    ObjectNode json =
        Json.object()
            .put("name", file.name())
            .put("uri", file.encodedUri())
            .put("size", file.bytes())
            .put("created", file.created().toEpochMilli())
            .put("content_type", file.contentType())
            .put("image", file.contentType().startsWith("image/"))
            .put("url", files.link(file).orElse(null));
    return file.bucket().equals(Section.FILES.folder())
        ? json
        : json.put("keep_with", "keep_file(" + Json.quote(file.encodedUri()) + ")");
  }
}
