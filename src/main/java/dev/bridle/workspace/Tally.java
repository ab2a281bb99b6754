package dev.bridle.workspace;

import java.util.EnumMap;
import java.util.Map;

/** How often things have happened in this server's workspaces. */
public final class Tally {
  /** Something worth counting. */
  public enum Event {
    BROWSERS_STARTED("Browsers that were opened"),
    BROWSERS_RESUMED("Connections made to a browser that was running already"),
    BROWSERS_LOST("Browsers found crashed, hung or reaped"),
    TAKEOVERS("Calls in a workspace that another server had used last"),
    LEASES_LOST("Calls whose lease ran out under them"),
    SAVES_FAILED("Times that a workspace's record could not be written");

    private final String meaning;

    Event(String meaning) {
      this.meaning = meaning;
    }

    public String meaning() {
      return meaning;
    }
  }

  private final Map<Event, Long> counts = new EnumMap<>(Event.class);

  public synchronized long of(Event event) {
    return counts.getOrDefault(event, 0L);
  }

  synchronized void add(Event event) {
    counts.merge(event, 1L, Long::sum);
  }
}
