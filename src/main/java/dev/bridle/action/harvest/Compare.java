package dev.bridle.action.harvest;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Matching;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Waits for an element's value to pass a test. */
@ActionSpec(
    name = "compare",
    effect = Effect.READS,
    optIn = true,
    positional = "target",
    summary =
        "Wait until an element's text, value or attribute equals, contains, starts or ends with a text, or matches a pattern; else fail.")
public final class Compare implements Action<Compare.Input, Compare.Result> {
  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(100);

  public record Input(
      @Doc("The element, which may be hidden.") Target target,
      @Doc("Test this attribute, in place of the text or a field's value.")
          @Nullable String attribute,
      @Doc("What must be true of it.") TextTest test) {}

  public record Result(@Doc("What passed.") String value) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Deadline deadline = call.deadline();
    Deadline patience = deadline.reserving(TIME_TO_REFUSE);
    ObjectNode question =
        Json.object().put("attribute", input.attribute()).set("test", input.test().toJson());
    String unmet = "The page did not answer.";
    do {
      try {
        Element element = new Finder(tab).one(input.target(), deadline);
        JsonNode answer =
            element == null ? null : element.call("compare", question.deepCopy(), deadline);
        if (answer != null && answer.path("passes").asBoolean()) {
          return Reply.of(new Result(answer.path("value").asString("")), "As expected.");
        }
        unmet =
            answer == null
                ? "Nothing matches " + input.target() + "."
                : whyNot(input, answer.path("value"));
      } catch (Obstacle e) {
        if (!e.kind().isStale() || input.target() instanceof Target.Ref) {
          throw e.toFailure(
              e.kind().isStale() ? input.target().toString() : Texts.quote(input.test().text()));
        }
      } catch (DocumentGone _) {
        // Ask the next document.
      } catch (Deadline.Expired _) {
        call.browser().suspect();
      }
    } while (tab.awaitChange(tab.top(), patience));
    if (deadline.isCancelled()) {
      throw deadline.expired("the page");
    }
    throw new Failure(
        ErrorCode.EXPECTATION_FAILED,
        unmet,
        "Take a snapshot to see the page, or raise timeout_ms.");
  }

  private static String whyNot(Input input, JsonNode value) {
    String attribute = input.attribute();
    if (!value.isString()) {
      return "%s has no attribute %s.".formatted(input.target(), attribute);
    }
    return "The %s of %s is %s; expected one that %s."
        .formatted(
            Objects.requireNonNullElse(attribute, "text"),
            input.target(),
            Texts.quote(value.asString()),
            Matching.describe(input.test().toJson()));
  }
}
