package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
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
  private static final int LONGEST_SCRIPT = 2000;

  private final Budgets budgets;

  /** From the outside in. */
  private final List<Link> links;

  Chain(Journal journal, Budgets budgets) {
    this.budgets = budgets;
    this.links =
        List.of(
            journal::record,
            Chain::containFaults,
            Chain::admit,
            Chain::yieldToPerson,
            budgets::charge,
            Chain::confirmScripts,
            Chain::nameIgnored,
            Chain::noteHeard,
            Chain::saveLogins,
            Chain::watchForHangs);
  }

  Reply<?> run(Step step, Call call) {
    return run(0, step, call.forStep(step, budgets.limit(step, call)));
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

  private static Reply<?> admit(Step step, Call call, Supplier<Reply<?>> rest) {
    call.engine().policy().admit(step, call.caller());
    return rest.get();
  }

  /** Even a look is refused during a handoff: it would show what the person is typing. */
  private static Reply<?> yieldToPerson(Step step, Call call, Supplier<Reply<?>> rest) {
    boolean exempt =
        step.name().equals("handoff")
            || (step.name().equals("session")
                && step.arguments()
                    .path("action")
                    .asString("")
                    .matches("(?i)\\s*(status|close|forget)?\\s*"));
    if (!exempt) {
      call.workspace().handoffs().admitAgent(call.deadline());
    }
    return rest.get();
  }

  /** Input is judged later, when it is known which element gets it; a script can do anything. */
  private static Reply<?> confirmScripts(Step step, Call call, Supplier<Reply<?>> rest) {
    if (step.effect() == ActionSpec.Effect.SCRIPTS && call.oversight().confirms()) {
      String all =
          Json.text(step.arguments().deepCopy().without(step.unknown()).without("confirmed"));
      int hidden = all.length() - LONGEST_SCRIPT;
      call.oversight()
          .confirm(
              "put code of its own into the page with " + step.name(),
              "Arguments: "
                  + Texts.shorten(all, LONGEST_SCRIPT)
                  + (hidden > 0
                      ? "\nNot shown: " + Texts.count(hidden, "more character") + "."
                      : ""));
    }
    return rest.get();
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

  private static Reply<?> saveLogins(Step step, Call call, Supplier<Reply<?>> rest) {
    Reply<?> reply = rest.get();
    if (step.effect().compareTo(ActionSpec.Effect.ACTS) >= 0 && !call.deadline().isOver()) {
      call.workspace().logins().saveBeforeReply(call.deadline());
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
