package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Arguments;
import dev.bridle.action.capture.ManageFiles;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.file.FileUri;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.server.Faults;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Puts a file among those that last. */
@Offered(
    name = "keep_file",
    route = "PUT /files/{folder}/{name}/kept",
    needs = Offered.Needs.TURN,
    summary =
        "Keep a screenshot, a recording or a download under workspace://files, where it lasts. A download is copied, over its namesake; the others are moved.")
final class KeepFile implements Operation<KeepFile.Input, KeepFile.Result> {
  public record Input(
      @Doc("The file's URI, from a listing. Over REST, the path takes its place.") String uri) {
    public Input {
      Arguments.require(
          FileUri.parse(uri).map(FileUri::name).isPresent(),
          Faults.quote(uri) + " is not the URI of a file.",
          "Give one such as workspace://files/screenshots/NAME.");
    }
  }

  public record Result(
      @Doc("True.") boolean kept,
      @Doc("The URI that it came from.") String from,
      @Doc("Its URI now.") String uri,
      @Doc("Its name now, which has a number if its own was taken.") String name,
      @Doc("Its size.") long size,
      @Doc("When it was kept, in epoch milliseconds.") long created,
      @Doc("A link to it that needs no credentials.") @Nullable String url) {}

  @Override
  public void readPath(Map<String, String> path, ObjectNode arguments) {
    String folder = path.getOrDefault("folder", "");
    Arguments.require(
        Section.below(folder).isPresent(),
        "There is no folder " + Faults.quote(folder) + ".",
        "Use screenshots, recordings or downloads.");
    arguments.put(
        "uri", FileUri.ROOT + "/" + folder + "/" + FileUri.encode(path.getOrDefault("name", "")));
  }

  @Override
  public Result run(Input input, Job job) {
    WorkspaceFiles files = Drawer.open(job);
    String from = files.find(input.uri()).encodedUri();
    ObjectNode order = Json.object().put("action", "keep").put("file", from);
    var done = (ManageFiles.Result) job.act("files", order).result();
    StoredFile kept = files.find(requireNonNull(done.files().getFirst().uri()));
    return new Result(
        true,
        from,
        kept.encodedUri(),
        kept.name(),
        kept.bytes(),
        kept.created().toEpochMilli(),
        Drawer.entry(kept, job).path("url").stringValue(null));
  }
}
