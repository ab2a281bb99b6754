package dev.bridle.action.media;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Obstacle;
import dev.bridle.page.Target;
import dev.bridle.page.read.Facts;
import dev.bridle.page.settle.Act;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sets a native slider, and reports rather than judges what it came to. */
@ActionSpec(
    name = "set_range",
    effect = Effect.ACTS,
    optIn = true,
    positional = {"target", "value"},
    summary =
        "Set an <input type=range> to the step nearest a value, and say what it then holds. fill accepts only the very value.")
public final class SetRange implements Action<SetRange.Input, SetRange.Result> {
  public record Input(
      @Doc("The input.") Target target, @Doc("A number within its range.") Double value) {}

  public record Result(
      @Doc("What it holds once the page has answered.") Double value,
      @Doc("Its ref, role and name.") ObjectNode element) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Act act = call.act(input.target());
    Result result =
        new Finder(act.tab())
            .with(input.target(), call.deadline(), element -> set(element, input, act));
    return new Report(act.finish(), call)
        .quietIfUnchanged()
        .after("It holds " + result.value() + ".")
        .withResult(result);
  }

  private static Result set(Element element, Input input, Act act) {
    act.involve(element.frame());
    JsonNode answer =
        element.call("setRange", Json.object().put("value", input.value()), act.deadline());
    if (!answer.path("native").asBoolean()) {
      throw new Failure(
          ErrorCode.NOT_EDITABLE,
          input.target() + " is not an <input type=range>.",
          "Click at a fraction of a slider that the page draws itself.");
    }
    double least = answer.path("min").asDouble();
    double most = answer.path("max").asDouble();
    Arguments.require(
        input.value() >= least && input.value() <= most,
        "%s goes from %s to %s.".formatted(input.target(), answer.path("min"), answer.path("max")),
        "Give a value in there.");
    ObjectNode identity = Facts.withRef(element.frame(), answer, answer.path("identity"));
    act.settle();
    try {
      answer = element.call("readRange", act.deadline());
    } catch (Obstacle | DialogOpen _) {
      // The page answered by replacing it, or with a question.
    }
    return new Result(answer.path("value").asDouble(), identity);
  }
}
