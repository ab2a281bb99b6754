package dev.bridle.workspace.logins;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the next reply must say about logins. Any thread may add; nothing is said twice. */
final class Notes {
  /** A page can make up any number of databases. */
  private static final int MOST = 100;

  private final Set<String> said = new HashSet<>();
  private final List<String> unheard = new ArrayList<>();

  /** Whether it is new. */
  synchronized boolean add(String note) {
    return said.size() < MOST && said.add(note) && unheard.add(note);
  }

  /** What has been said may be said again. */
  synchronized void reset() {
    said.retainAll(unheard);
  }

  synchronized List<String> take() {
    List<String> notes = List.copyOf(unheard);
    unheard.clear();
    return notes;
  }
}
