package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.Step;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.config.Settings;
import dev.bridle.text.Prose;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** Runs several actions in one call. */
@ActionSpec(
    name = "batch",
    effect = Effect.ACTS,
    varies = true,
    nests = true,
    positional = "steps",
    summary = "Run several tools in order, in one call. Stops at the first failure.")
public final class Batch implements Action<Batch.Input, Batch.Result> {
  private static final int MOST_STEPS = 100;

  public record Order(
      @Doc("Any tool but batch.") String tool,
      @Doc(value = "Its arguments.", fallback = "{}") ObjectNode args) {}

  public record Input(
      @Doc(
              "The steps. All are checked before the first runs. Each has its own time limit, unless timeout_ms sets one for the whole.")
          List<Order> steps) {
    public Input {
      Arguments.require(!steps.isEmpty(), "steps is empty.", "Give at least one {tool, args}.");
      if (steps.size() > MOST_STEPS) {
        throw new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "A batch has " + MOST_STEPS + " steps at most.",
            "Use several.");
      }
    }
  }

  public record Result(@Doc("The fields of each step's reply.") List<ObjectNode> results) {}

  @Override
  public Effect effect(Input input, Effect declared) {
    return Effect.READS;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    List<Step> steps = bind(input, call.settings(), call.engine().catalogue());
    for (int i = 0; i < steps.size(); i++) {
      try {
        call.engine().policy().admit(steps.get(i), call.caller());
      } catch (Failure e) {
        throw new Failure(
            e.code(), "Step " + (i + 1) + " is refused, so none ran: " + e.message(), "", e);
      }
    }
    if (input.steps().stream().anyMatch(order -> order.args().hasNonNull("max_tokens"))) {
      call.workspace().news().add("Ignored max_tokens in a step: give it to the batch.");
    }
    List<Reply<?>> replies = new ArrayList<>();
    for (Step step : steps) {
      call.progress().report(replies.size(), steps.size(), step.name());
      try {
        replies.add(call.run(step));
      } catch (Failure e) {
        String where =
            "Step %d of %d (%s) failed: ".formatted(replies.size() + 1, steps.size(), step.name());
        throw new Failure(
            e.code(),
            where + e.message(),
            replies.isEmpty() ? "" : "\nDone before it:\n" + join(replies),
            e);
      }
    }
    var result = new Result(replies.stream().map(reply -> Shape.write(reply.result())).toList());
    Image image =
        replies.reversed().stream()
            .map(Reply::image)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    return new Reply<>(result, "", join(replies), Reply.Body.ANSWER, image);
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return bind(input, settings, catalogue).stream()
        .map(Step::timeout)
        .reduce(Duration.ZERO, Duration::plus);
  }

  private static List<Step> bind(Input input, Settings settings, Catalogue catalogue) {
    List<Step> steps = new ArrayList<>();
    for (Order order : input.steps()) {
      try {
        Arguments.require(
            !order.tool().equals("batch"),
            "A batch cannot hold a batch.",
            "List its steps in place.");
        for (String name : List.of("workspace", "cursor")) {
          Arguments.require(
              order.args().path(name).asString("").isEmpty(),
              "A step takes no " + name + ".",
              "Give it to a call.");
        }
        steps.add(catalogue.get(order.tool()).bind(order.args(), settings, catalogue));
      } catch (Failure e) {
        throw new Failure(
            e.code(),
            "Step " + (steps.size() + 1) + " is wrong, so none ran: " + e.message(),
            "",
            e);
      }
    }
    return steps;
  }

  /** Pages that a later step left behind are not worth their tokens. */
  private static Prose join(List<Reply<?>> replies) {
    var prose = new Prose();
    for (int i = 0; i < replies.size(); i++) {
      Reply<?> reply = replies.get(i);
      boolean leftBehind =
          replies.stream().skip(i + 1L).anyMatch(later -> later.kind() == Reply.Body.NEW_PAGE);
      prose.line(((i + 1) + ". " + reply.head()).strip());
      if (reply.kind() == Reply.Body.ANSWER || !leftBehind) {
        prose.append(reply.body());
      }
    }
    return prose;
  }
}
