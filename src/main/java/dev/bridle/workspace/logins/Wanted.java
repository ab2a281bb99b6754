package dev.bridle.workspace.logins;

import java.util.HashSet;
import java.util.Set;

/**
 * What must be read of a place. Every reading also tells which databases have gone.
 *
 * @param databases those that are known to have changed
 * @param needed whether to go there if no document is there any more
 */
record Wanted(Set<String> databases, boolean allDatabases, boolean items, boolean needed) {
  static final Wanted NAMES = new Wanted(Set.of(), false, false, false);
  static final Wanted DATABASES_IF_THERE = new Wanted(Set.of(), true, false, false);
  static final Wanted DATABASES = new Wanted(Set.of(), true, false, true);
  static final Wanted EVERYTHING = new Wanted(Set.of(), true, true, true);

  static Wanted changed(Set<String> databases) {
    return new Wanted(databases, false, false, true);
  }

  Wanted and(Wanted other) {
    Set<String> both = new HashSet<>(databases);
    both.addAll(other.databases);
    return new Wanted(
        both, allDatabases || other.allDatabases, items || other.items, needed || other.needed);
  }
}
