package dev.bridle.flow.history;

import dev.bridle.action.Call;
import dev.bridle.action.Journal;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.store.Logs;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The steps of a workspace's journal that a flow can be made of. */
public final class History {
  private static final int MOST_ENTRIES = 5000;

  /** After so long without a call, the next one begins another task. */
  private static final Duration BREAK = Duration.ofHours(1);

  private static final Set<String> DEEDS =
      Set.of(
          "navigate",
          "click",
          "fill",
          "type",
          "press",
          "hover",
          "scroll",
          "drag",
          "upload",
          "expect",
          "evaluate",
          "dialog",
          "pdf",
          "mock");

  private History() {}

  /**
   * The journal's entries of the latest task, oldest first. Saving a flow or closing the browser
   * ends a task.
   */
  public static List<JsonNode> of(Call call) {
    Journal journal = call.engine().journal();
    if (!journal.isOn()) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "journal.entries is 0, so no history is kept.",
          "Give the steps, or raise that setting.");
    }
    List<JsonNode> task = new ArrayList<>();
    Instant later = null;
    for (Logs.Entry stored :
        journal.before(call.workspace(), Long.MAX_VALUE, MOST_ENTRIES, call.deadline())) {
      JsonNode entry = stored.value();
      Instant time = Instant.parse(entry.path("time").asString());
      if (endsATask(entry) || (later != null && time.plus(BREAK).isBefore(later))) {
        if (hasOwnSteps(task) || is(entry, "session", "forget")) {
          break;
        }
        task.clear();
      }
      later = time;
      if (isStep(entry, task.isEmpty())) {
        JsonNode footprint =
            call.workspace()
                .seal()
                .open(
                    entry.path(Journal.FOOTPRINT),
                    Journal.FOOTPRINT + " " + call.workspace().key());
        task.addFirst(((ObjectNode) entry).set(Journal.FOOTPRINT, footprint));
      }
    }
    if (!hasOwnSteps(task)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "This workspace has taken no steps that a flow could repeat.",
          "Do the task first, or give steps.");
    }
    return task;
  }

  private static boolean hasOwnSteps(List<JsonNode> task) {
    return task.stream().anyMatch(entry -> !entry.path("tool").asString().equals("flow"));
  }

  private static boolean endsATask(JsonNode entry) {
    return entry.has(Journal.FOOTPRINT)
        && (is(entry, "flow", "save")
            || is(entry, "session", "close|forget")
            || (is(entry, "session", "open")
                && entry.path("arguments").path("fresh").asBoolean(false)));
  }

  /** Looks at the page are left out, unless they are what the task was for. */
  public static boolean isStep(JsonNode entry, boolean last) {
    String tool = entry.path("tool").asString();
    JsonNode arguments = entry.path("arguments");
    return entry.has(Journal.FOOTPRINT)
        && !arguments.has("cursor")
        && (DEEDS.contains(tool)
            || is(entry, "tabs", "new|switch|close")
            || is(entry, "flow", "run")
            || (tool.equals("read") && (last || arguments.has("target") || arguments.has("fields")))
            || (tool.equals("screenshot") && (last || arguments.has("path"))));
  }

  private static boolean is(JsonNode entry, String tool, String actions) {
    return entry.path("tool").asString().equals(tool)
        && entry.path("arguments").path("action").asString("").strip().matches("(?i)" + actions);
  }
}
