package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.text.Texts;
import dev.bridle.workspace.Handoff;
import dev.bridle.workspace.Handoffs;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets a person take the browser over, and waits until they hand it back. */
@ActionSpec(
    name = "handoff",
    effect = Effect.ACTS,
    positional = "reason",
    summary =
        "Get a link at which a person takes over the browser, for a CAPTCHA or login. Give it to"
            + " them, then call again with wait.")
public final class HandOver
    implements Action<HandOver.Input, HandOver.Result>, Action.AwaitsPerson<HandOver.Input> {
  private static final int LONGEST_REASON = 1000;

  /** Clients give a call a minute. */
  private static final Duration WAITING_TIME = Duration.ofSeconds(50);

  public record Input(
      @Doc("What the person is to do. They read it above the page.") String reason,
      @Doc(
              value =
                  "Start no handoff, but wait for the hand-back, and give the page then. After 50 s or timeout_ms, it says that the person is not done.",
              fallback = "false")
          boolean wait_,
      @Doc(value = "Take the browser back, and void the link.", fallback = "false", listed = false)
          boolean cancel) {
    public Input {
      Arguments.require(
          !reason.isBlank() && reason.length() <= LONGEST_REASON,
          "reason must have 1 to " + LONGEST_REASON + " characters.",
          "Say briefly what the person is to do.");
      Arguments.require(!wait_ || !cancel, "wait and cancel exclude each other.", "Give one.");
    }
  }

  public record Result(
      @Doc("waiting while the person has the browser; else returned, expired, cancelled or none.")
          String state,
      @Doc("The link, while that lasts.") @Nullable String url,
      @Doc("When the link expires.") @Nullable String expires,
      @Doc("Afterwards, the current tab's address.") @Nullable String page) {}

  @Override
  public boolean waits(Input input) {
    return input.wait_();
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return input.wait_() ? WAITING_TIME : settings.get(Keys.NAVIGATION_TIMEOUT);
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Arguments.require(
        !input.wait_() || call.oversight().within() == null,
        "A batch or a flow would keep the person out while it waited.",
        "Call handoff with wait by itself.");
    Handoffs handoffs = call.workspace().handoffs();
    Optional<Handoff> present = handoffs.present();
    boolean on = present.filter(Handoff::isOn).isPresent();
    if (on && present.get().imposed()) {
      return keptOut(present.get(), input);
    }
    if (!input.wait_() && !input.cancel()) {
      return begin(input.reason().strip(), on, call);
    }
    if (on && input.wait_()) {
      return waiting("The person has not handed back yet. Their link is", present.get(), call);
    }
    handoffs.end(call.deadline());
    if (present.isEmpty()) {
      return page(
          "none", "No person has the browser. For a link, call handoff without wait.", call);
    }
    return on
        ? page("cancelled", "Took the browser back; the link no longer works.", call)
        : page(present.get().returned() ? "returned" : "expired", present.get().ending(), call);
  }

  private static Reply<Result> begin(String reason, boolean on, Call call) {
    Handoffs handoffs = call.workspace().handoffs();
    if (!on) {
      // Its holder, who may be the agent, is asked for no confirmations.
      call.oversight()
          .confirm("make a link that controls this browser", "Reason: " + Texts.quote(reason));
      call.browser().tab(call.deadline());
    }
    try {
      return waiting("Give the person this link:", handoffs.begin(reason), call);
    } catch (RuntimeException e) {
      if (!on) {
        handoffs.end(call.deadline());
      }
      throw e;
    }
  }

  /** The operator's link would show the agent what they type, and nobody has confirmed it. */
  private static Reply<Result> keptOut(Handoff imposed, Input input) {
    if (!input.wait_()) {
      throw imposed.refusal();
    }
    return Reply.of(
        new Result("waiting", null, imposed.until().toString(), null),
        "The person has not handed back yet. Call handoff with wait: true again.");
  }

  private static Reply<Result> waiting(String lead, Handoff handoff, Call call) {
    String link =
        call.engine().doorway().linkTo(call.caller().subject(), call.workspace().name(), handoff);
    return Reply.of(
        new Result("waiting", link, handoff.until().toString(), null),
        ("%s\n%s\nIt holds until %s. Your other calls are refused until they press Hand back. Call"
                + " handoff with wait: true to wait for that, or with cancel: true to take it back.")
            .formatted(lead, link, handoff.until()));
  }

  /** The result is not the page's {@link Effects}, which the journal would keep parts of. */
  private static Reply<Result> page(String state, String words, Call call) {
    if (!call.browser().isOpen()) {
      return Reply.of(new Result(state, null, null, null), words + " None is open.");
    }
    Reply<Effects> seen =
        new Report(call.actIn(call.browser().tab(call.deadline())).finish(), call).after(words);
    return seen.withResult(new Result(state, null, null, seen.result().url()));
  }
}
