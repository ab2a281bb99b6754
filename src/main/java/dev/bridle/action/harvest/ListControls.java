package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.page.Matching;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Prose;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Shows a page as data, for whoever is writing a script against it. */
@ActionSpec(
    name = "controls",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    summary =
        "Each visible frame's text and controls, with a CSS selector that matches that control alone. What fields hold is left out.")
public final class ListControls implements Action<ListControls.Input, ListControls.Result> {
  public record Input(
      @Doc(
              value = "The most controls in a frame. The main content's come first.",
              fallback = "120",
              min = 0,
              max = 2000)
          int limit,
      @Doc(
              value = "The most characters of a frame's text.",
              fallback = "8000",
              min = 1,
              max = 1_000_000)
          int textLimit) {}

  public record Listing(
      @Doc("Its name for the frame of a match= target.") String id,
      @Doc("The name that the page gave it.") @Nullable String name,
      @Doc("Its address.") String url,
      @Doc("Its title.") String title,
      @Doc("What it shows, on one line.") String text,
      @Doc(
              "Each has tag and selector, and may have role, name, text, type, placeholder, href and disabled.")
          List<JsonNode> controls) {}

  public record Result(@Doc("The top frame, and then those in it.") List<Listing> frames) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    List<Listing> frames = new ArrayList<>();
    ObjectNode question =
        Json.object().put("most", input.limit()).put("longestText", input.textLimit());
    call.tab(null)
        .top()
        .surveyAll(
            "controls",
            question,
            call.deadline(),
            (_, json) ->
                frames.add(
                    new Listing(
                        Matching.frameId(frames.size()),
                        json.has("name") ? json.path("name").asString() : null,
                        json.path("url").asString(""),
                        json.path("title").asString(""),
                        json.path("text").asString(""),
                        json.path("controls").valueStream().toList())));
    var lines = new Prose();
    for (Listing frame : frames) {
      lines.line(
          "Frame %s %s %s"
              .formatted(frame.id(), Snapshot.shown(frame.url()), Json.quote(frame.text())));
      frame.controls().forEach(control -> lines.line(Json.text(control)));
    }
    return Reply.of(new Result(frames), "", lines);
  }
}
