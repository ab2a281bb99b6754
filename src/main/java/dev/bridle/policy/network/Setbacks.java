package dev.bridle.policy.network;

import dev.bridle.origin.Origin;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;

/** What one browser has lately failed to reach. Connections write, and calls read. */
public final class Setbacks {
  private static final int MOST_KEPT = 256;
  private static final int MOST_NAMED = 5;

  private final SequencedMap<Origin, Setback> latest = new LinkedHashMap<>();
  private final Set<Setback> untold = new LinkedHashSet<>();

  public synchronized void add(Setback setback) {
    latest.putLast(setback.origin(), setback);
    if (latest.size() > MOST_KEPT) {
      latest.pollFirstEntry();
    }
    if (setback.blocked() && untold.size() < MOST_KEPT) {
      untold.add(setback);
    }
  }

  public synchronized void noteReached(Origin origin) {
    latest.remove(origin);
  }

  /** Present if the last try at this origin came to nothing. */
  public synchronized Optional<Setback> of(Origin origin) {
    return Optional.ofNullable(latest.get(origin));
  }

  /** The caller has heard of this one in another way. */
  public synchronized void noteTold(Setback setback) {
    untold.remove(setback);
  }

  /** A sentence on what was blocked since the last one. */
  public synchronized Optional<String> takeNews() {
    List<Setback> all = List.copyOf(untold);
    untold.clear();
    if (all.isEmpty()) {
      return Optional.empty();
    }
    String named =
        all.stream()
            .limit(MOST_NAMED)
            .map(setback -> setback.origin() + " (" + setback.why() + ")")
            .collect(Collectors.joining("; "));
    int more = all.size() - MOST_NAMED;
    String rest =
        more <= 0 ? "" : "; and " + (all.size() == MOST_KEPT ? "at least " : "") + more + " more";
    return Optional.of("The network policy blocked " + named + rest + ".");
  }
}
