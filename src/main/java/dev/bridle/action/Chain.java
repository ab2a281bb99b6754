package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Supplier;

/** What surrounds every step, whether it is a call of its own or a part of one. */
final class Chain {
  /** One concern. It may refuse the step, or look at what came of it. */
  @FunctionalInterface
  interface Link {
    Reply<?> around(Step step, Call call, Supplier<Reply<?>> rest);
  }

  private static final int NAMED_ARGUMENTS = 10;

  /** From the outside in. */
  private final List<Link> links =
      List.of(Chain::containFaults, Chain::nameIgnored, Chain::noteHeard, Chain::watchForHangs);

  Reply<?> run(Step step, Call call) {
    return run(0, step, call);
  }

  private Reply<?> run(int index, Step step, Call call) {
    return index == links.size()
        ? step.body().apply(call)
        : links.get(index).around(step, call, () -> run(index + 1, step, call));
  }

  private static Reply<?> containFaults(Step step, Call call, Supplier<Reply<?>> rest) {
    try {
      return rest.get();
    } catch (Failure e) {
      throw e;
    } catch (RuntimeException e) {
      System.getLogger("action")
          .log(Level.ERROR, step.name() + " failed in " + call.workspace().name(), e);
      throw new Failure(
          ErrorCode.INTERNAL,
          "Bridle failed in " + step.name() + ".",
          "Its log has the details. Please report it.",
          e);
    }
  }

  private static Reply<?> nameIgnored(Step step, Call call, Supplier<Reply<?>> rest) {
    if (!step.unknown().isEmpty()) {
      List<String> names =
          step.unknown().stream()
              .limit(NAMED_ARGUMENTS)
              .map(name -> Texts.quote(Texts.shorten(name, 40)))
              .toList();
      call.workspace()
          .news()
          .add(
              "Ignored, as "
                  + step.name()
                  + " has no such argument: "
                  + String.join(", ", names)
                  + ".");
    }
    return rest.get();
  }

  /** A reply that looked at the page has told what the page did meanwhile. */
  private static Reply<?> noteHeard(Step step, Call call, Supplier<Reply<?>> rest) {
    Reply<?> reply = rest.get();
    if (reply.kind() != Reply.Body.ANSWER) {
      call.browser().noteHeard();
    }
    return reply;
  }

  private static Reply<?> watchForHangs(Step step, Call call, Supplier<Reply<?>> rest) {
    if (call.deadline().isOver()) {
      throw call.deadline().expired(step.name() + " to start");
    }
    try {
      return rest.get();
    } catch (Failure e) {
      // A cancelled call counts too: a hang is the likeliest reason for giving up.
      if (e.code() == ErrorCode.TIMEOUT) {
        call.browser().suspect();
      }
      throw e;
    }
  }
}
