package dev.bridle.page.settle;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Line;
import dev.bridle.page.settle.Aftermath.Change;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** What has changed in a tab's frames since the action began. */
final class ChangeList {
  private final Tab tab;
  private final String urlBefore;
  private final Map<Frame, JsonNode> answers = new LinkedHashMap<>();

  /** Asks the frames, less the top one if its answer is given. */
  ChangeList(Tab tab, String urlBefore, @Nullable JsonNode top, Deadline deadline) {
    this.tab = tab;
    this.urlBefore = urlBefore;
    JsonNode first = top != null ? top : tab.top().survey("changes", Json.object(), deadline);
    tab.top().descend(first, "changes", Json.object(), deadline, answers::put);
  }

  /** The frames that the action brought in, or sent a message to: they may be at work on it. */
  List<Frame> stirredFrames() {
    return answers.entrySet().stream()
        .filter(entry ->
            entry.getValue().path("unmarked").asBoolean(false)
                || entry.getValue().path("messaged").asBoolean(false))
        .map(Map.Entry::getKey)
        .toList();
  }

  /** Whether the top document is another than the action began in. */
  boolean isOfNewPage() {
    return top().path("unmarked").asBoolean(false);
  }

  private JsonNode top() {
    return answers.getOrDefault(tab.top(), MissingNode.getInstance());
  }

  boolean isEmpty() {
    return answers.values().stream().allMatch(answer -> answer.path("changes").isEmpty());
  }

  Aftermath.Changes view(long laterMs) {
    List<Change> lines = new ArrayList<>();
    answers.forEach((frame, answer) -> {
      String document = answer.path("doc").asString();
      for (JsonNode change : answer.path("changes")) {
        lines.add(
            new Change(
                change.path(0).asString().charAt(0), Line.unpack(frame, document, change.path(1))));
      }
    });
    JsonNode top = top();
    return new Aftermath.Changes(
        lines,
        answers.values().stream()
            .flatMap(answer -> answer.path("brief").valueStream())
            .map(JsonNode::asString)
            .toList(),
        top.path("title").asString(""),
        top.path("retitled").asBoolean(false),
        !tab.url().equals(urlBefore),
        top.path("scrolled").asBoolean(false),
        answers.values().stream().anyMatch(answer -> answer.path("mutated").asBoolean(false)),
        top.has("blocked") ? top.path("blocked").asBoolean() : null,
        laterMs);
  }
}
