package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Frame;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gets plain values out of elements. */
@ActionSpec(
    name = "collect",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = "target",
    summary =
        "Get a value, or a row of them, from each match of a target, shown or hidden: its text, a field's value or an attribute.")
public final class Collect implements Action<Collect.Input, Collect.Result> {
  private static final int MOST_MATCHES = 50_000;

  /** One value of a row. */
  public record Column(
      @Doc("Its name.") String name,
      @Doc("The element inside the match. The match itself by default.") @Nullable String css,
      @Doc("An attribute, in place of the text or a field's value.") @Nullable String attribute) {}

  public record Input(
      @Doc("The elements.") Target target,
      @Doc("An attribute, in place of the text or a field's value.") @Nullable String attribute,
      @Doc(value = "Give a row for each match. What a match lacks is \"\".", fallback = "[]")
          List<Column> columns,
      @Doc(value = "Only matches whose text passes all of these.", fallback = "[]")
          List<TextTest> filters,
      @Doc(value = "The most values.", fallback = "50000", min = 0, max = MOST_MATCHES) int limit,
      @Doc(
              value =
                  "Give no values if nothing matches within this time. Without it, no match is a failure.",
              min = 0,
              max = 3_600_000)
          @Nullable Integer waitMs) {}

  public record Result(
      @Doc("One for each match. Null for a missing attribute.") List<JsonNode> values) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    List<JsonNode> values =
        input.waitMs() != null
                && !appears(tab, input.target(), Duration.ofMillis(input.waitMs()), deadline)
            ? List.of()
            : new Finder(tab)
                .withAll(
                    input.target(), MOST_MATCHES, deadline, found -> read(found, input, deadline));
    var lines = new Prose();
    values.forEach(value -> lines.line(Json.text(value)));
    return Reply.of(new Result(values), Texts.count(values.size(), "value") + ".", lines);
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.TIMEOUT).plusMillis(Objects.requireNonNullElse(input.waitMs(), 0));
  }

  /** A slow answer is awaited beyond the time: it must not be taken for an absence. */
  private static boolean appears(Tab tab, Target target, Duration time, Deadline deadline) {
    Deadline patience = deadline.atMost(time);
    do {
      if (new Finder(tab).all(target, 1, deadline).count() > 0) {
        return true;
      }
    } while (tab.awaitChange(tab.top(), patience));
    return false;
  }

  private static List<JsonNode> read(List<Element> elements, Input input, Deadline deadline) {
    Map<Frame, List<Element>> byFrame =
        elements.stream()
            .collect(
                Collectors.groupingBy(Element::frame, LinkedHashMap::new, Collectors.toList()));
    List<JsonNode> values = new ArrayList<>();
    for (List<Element> part : byFrame.values()) {
      ObjectNode question =
          Json.object()
              .put("attribute", input.attribute())
              .put("most", input.limit() - values.size());
      question.putArray("columns").addAll(input.columns().stream().map(Shape::write).toList());
      question.putArray("filters").addAll(input.filters().stream().map(TextTest::toJson).toList());
      ArrayNode numbers = question.putArray("elements");
      part.forEach(element -> numbers.add(element.number()));
      try {
        part.getFirst().call("collect", question, deadline).path("values").forEach(values::add);
      } catch (Obstacle e) {
        throw e.kind().isStale() ? e : e.toFailure("A column or a filter");
      }
    }
    return values;
  }
}
