package dev.bridle.action.traffic;

import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.capture.Kept;
import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Tabs;
import dev.bridle.policy.CallerPaths;
import dev.bridle.workspace.capture.Bodies;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Row;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One export of what was captured, to a caller's path or among the workspace's files. */
final class HarExport {
  private static final int BODY_ROOM = 24 << 20;
  private static final Duration TIME_TO_WRITE = Duration.ofSeconds(2);

  private final Call call;
  private final @Nullable Path path;
  private int room = BODY_ROOM;
  private int included;

  HarExport(Call call, @Nullable String given) {
    this.call = call;
    this.path = given == null ? null : CallerPaths.confine(call.caller(), given);
    // So that no other kind of file is written over.
    Arguments.require(
        path == null || path.toString().toLowerCase(Locale.ROOT).endsWith(".har"),
        "path must end in .har.",
        "Give such a name.");
  }

  Kept write(Captured captured, boolean withBodies) {
    Optional<Tabs> tabs = withBodies ? call.browser().openTabs() : Optional.empty();
    byte[] content = Json.bytes(Har.of(captured, request -> body(request, tabs)));
    if (path == null) {
      return Kept.of(
          call.workspace().files().put(WorkspaceFiles.Section.FILES, "network.har", content), call);
    }
    CallerPaths.write(path, content);
    return new Kept(null, path.toString(), content.length, null);
  }

  /** How many bodies went in. */
  int included() {
    return included;
  }

  private Optional<byte[]> body(Row.Request request, Optional<Tabs> tabs) {
    Deadline deadline = call.deadline().reserving(TIME_TO_WRITE);
    if (tabs.isEmpty() || deadline.isOver()) {
      return Optional.empty();
    }
    try {
      byte[] bytes = Bodies.of(request, tabs, deadline);
      if (bytes.length > room) {
        return Optional.empty();
      }
      room -= bytes.length;
      included++;
      return Optional.of(bytes);
    } catch (Failure _) {
      // The entry says that it has none, and the reply counts those that do.
      return Optional.empty();
    }
  }
}
