package dev.bridle.browser.bidi;

import dev.bridle.browser.TabEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The downloads that a tab has under way. The protocol gives each an id, which Firefox 153 leaves
 * out.
 */
final class TabDownloads {
  private record Running(String id, String browsersId, String url, String name) {}

  private final Consumer<TabEvent> listener;
  private final List<Running> running = new ArrayList<>();
  private @Nullable Runnable afterwards;

  TabDownloads(Consumer<TabEvent> listener) {
    this.listener = listener;
  }

  void onStarted(JsonNode event) {
    String name = event.path("suggestedFilename").asString("");
    var download =
        new Running(
            UUID.randomUUID().toString(),
            event.path("download").asString(""),
            event.path("url").asString(""),
            name);
    synchronized (this) {
      running.add(download);
    }
    listener.accept(new TabEvent.DownloadStarted(download.id(), name));
  }

  void onEnded(JsonNode event) {
    String path = event.path("filepath").asString("");
    Running download =
        take(event.path("download").asString(""), event.path("url").asString(""), path);
    if (download == null) {
      return;
    }
    listener.accept(
        new TabEvent.DownloadEnded(download.id(), path.isEmpty() ? null : Path.of(path)));
    Runnable deferred;
    synchronized (this) {
      deferred = running.isEmpty() ? afterwards : null;
    }
    if (deferred != null) {
      deferred.run();
    }
  }

  /** False, and does nothing, if no download is under way. */
  synchronized boolean deferUntilEnded(Runnable action) {
    afterwards = running.isEmpty() ? null : action;
    return afterwards != null;
  }

  /**
   * With no id, a name is unique in the folder, but a download that failed has only its address.
   */
  private synchronized @Nullable Running take(String id, String url, String path) {
    Running found =
        running.stream()
            .filter(each -> !id.isEmpty() && each.browsersId().equals(id))
            .findFirst()
            .or(() -> running.stream().filter(each -> path.endsWith("/" + each.name())).findFirst())
            .or(() -> running.stream().filter(each -> each.url().equals(url)).findFirst())
            .orElse(null);
    running.remove(found);
    return found;
  }
}
