package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Frame;
import dev.bridle.page.Target;
import dev.bridle.page.read.Evaluator;
import dev.bridle.page.settle.Act;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Runs a caller's script. */
@ActionSpec(
    name = "evaluate",
    effect = Effect.SCRIPTS,
    positional = "script",
    summary =
        "Run JavaScript in the page: an expression, or a body with return. Gives the result as JSON.")
public final class Evaluate implements Action<Evaluate.Input, Evaluate.Result> {
  public record Input(
      @Doc("An expression, a function, or a body that uses return. Promises are awaited.")
          String script,
      @Doc(
              value = "An element, which the script sees as `element`, and in whose frame it runs.",
              listed = false)
          @Nullable Target target) {}

  public record Result(
      @Doc("What the script gave, whole.") JsonNode result,
      @Doc("What it did to the page.") Effects effects) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Act act = call.act(input.target());
    Element element =
        input.target() == null
            ? null
            : new Finder(act.tab())
                .with(
                    input.target(),
                    call.deadline(),
                    found -> {
                      found.call("describe", call.deadline());
                      act.involve(found.frame());
                      return found;
                    });
    Frame scope = act.tab().scope().frame(call.deadline());
    if (element == null && !scope.equals(act.tab().top())) {
      act.involve(scope);
    }
    JsonNode value = NullNode.getInstance();
    String remark = "";
    try {
      Evaluator.Result result =
          element != null
              ? Evaluator.run(element, input.script(), call.deadline())
              : Evaluator.run(act.tab(), input.script(), call.deadline());
      if (result.thrown() != null) {
        throw new ScriptThrew("The script threw " + result.thrown());
      }
      value = result.value();
      remark = result.forgotReturn() ? "\nThe script has no return." : "";
    } catch (DialogOpen | DocumentGone _) {
      remark = "\nThe script had not returned when this happened:";
    } catch (Deadline.Expired e) {
      throw new Failure(
          ErrorCode.TIMEOUT,
          call.deadline().isCancelled()
              ? "The call was cancelled before the script returned."
              : "The script had not returned when time ran out.",
          "It may have done part of its work: look before you repeat it.",
          e);
    }
    Reply<Effects> reply =
        new Report(act.finish(), call).quietIfUnchanged().after(Json.text(value) + remark);
    return reply.withResult(new Result(value, reply.result()));
  }
}
