package dev.bridle.page;

import dev.bridle.browser.TabEvent;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The downloads of a browser context. Fed by the driver's thread and read by calls. */
public final class Downloads {
  /** {@code file} is null if the download failed. */
  public record Ended(String id, String name, @Nullable Path file, String why) {}

  private record Running(int number, String name) {}

  private final Map<String, Running> running = new LinkedHashMap<>();
  private final List<Ended> ended = new ArrayList<>();
  private int started;

  /** Whether the event was about a download. */
  synchronized boolean on(TabEvent event) {
    if (event instanceof TabEvent.DownloadStarted(String id, String name)) {
      running.put(id, new Running(++started, name));
    } else if (event instanceof TabEvent.DownloadEnded end) {
      Running was = running.remove(end.id());
      ended.add(new Ended(end.id(), was == null ? "download" : was.name(), end.file(), end.why()));
    } else {
      return false;
    }
    return true;
  }

  /** How many have started. */
  public synchronized int mark() {
    return started;
  }

  public synchronized List<String> runningSince(int mark) {
    return running.values().stream()
        .filter(each -> each.number() > mark)
        .map(Running::name)
        .toList();
  }

  /** Those that have ended since this was last asked. Their files are the caller's to move. */
  public synchronized List<Ended> takeEnded() {
    List<Ended> taken = List.copyOf(ended);
    ended.clear();
    return taken;
  }
}
