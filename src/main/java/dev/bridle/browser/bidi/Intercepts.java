package dev.bridle.browser.bidi;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;

/**
 * Whose orders hold a request. They belong to the session, so every server that is connected to a
 * Firefox on a Grid is told of each held request, and the first to answer decides its fate.
 */
final class Intercepts {
  /** An order that was withdrawn may still be named by an event on its way. */
  private static final int REMEMBERED = 1000;

  private final SequencedSet<String> ours = new LinkedHashSet<>();

  /** This connection gave the order, or whoever did no longer answers. */
  synchronized void adopt(String intercept) {
    ours.addLast(intercept);
    if (ours.size() > REMEMBERED) {
      ours.removeFirst();
    }
  }

  synchronized boolean anyIsOurs(List<String> intercepts) {
    intercepts.stream().filter(ours::contains).forEach(ours::addLast);
    return intercepts.isEmpty() || intercepts.stream().anyMatch(ours::contains);
  }
}
