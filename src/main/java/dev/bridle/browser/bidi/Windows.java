package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.JsonNode;

/**
 * Gives each context a window, so that its current tab is never hidden by another context's, and
 * moves the one focus among them.
 *
 * <p>A window costs several times as much as a tab, so it is used again. A blank tab of no context,
 * its anchor, names it and keeps it open.
 */
final class Windows {
  /** The answer waits for the tab that goes behind, which may be frozen. */
  private static final Duration FOCUS_TIME = Duration.ofMillis(500);

  private final Remote remote;
  private final int mostIdle;
  private final Deque<String> idle = new ConcurrentLinkedDeque<>();
  private final AtomicReference<String> focused = new AtomicReference<>("");

  Windows(Remote remote, boolean headed) {
    this.remote = remote;
    this.mostIdle = headed ? 0 : 2;
  }

  /** Notes the windows that the browser has already. */
  CompletableFuture<Void> survey() {
    return remote
        .ask("browsingContext.getTree", Json.object().put("maxDepth", 0))
        .thenAccept(tree ->
            tree.path("contexts")
                .valueStream()
                .filter(tab -> tab.path("userContext").asString("").equals("default"))
                .forEach(tab -> idle.add(tab.path("context").asString(""))));
  }

  /** The anchor of a window that no context has. */
  CompletableFuture<String> take() {
    String anchor = idle.pollFirst();
    if (anchor != null) {
      return CompletableFuture.completedFuture(anchor);
    }
    return remote
        .ask("browsingContext.create", Json.object().put("type", "window").put("background", true))
        .whenComplete((_, _) -> noteFocusMoved())
        .thenApply(made -> made.path("context").asString(""));
  }

  void giveBack(String anchor) {
    if (idle.size() < mostIdle) {
      idle.addFirst(anchor);
    } else {
      remote.tell("browsingContext.close", Json.object().put("context", anchor));
    }
  }

  /** Only the front tab of the active window gets focus events. */
  void focus(String tab, Deadline deadline) {
    if (!focused.get().equals(tab)) {
      deadline.atMost(FOCUS_TIME).finishes(activate(tab));
    }
  }

  CompletableFuture<JsonNode> activate(String tab) {
    focused.set(tab);
    return remote.ask("browsingContext.activate", Json.object().put("context", tab));
  }

  /** A tab or a window has come or gone. */
  void noteFocusMoved() {
    focused.set("");
  }

  void noteHidden(String tab) {
    focused.updateAndGet(now -> now.equals(tab) ? "" : now);
  }
}
