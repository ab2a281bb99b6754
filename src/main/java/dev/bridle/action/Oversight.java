package dev.bridle.action;

import dev.bridle.base.Consent;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.PolicyKeys;
import dev.bridle.page.Overseer;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Has one step's consequential deeds confirmed, and notes what the journal must know of them. */
public final class Oversight implements Overseer {
  /** A control that keeps changing must not keep a person answering. */
  private static final int MOST_QUESTIONS = 5;

  private final Consent consent;
  private final @Nullable Call outer;
  private final @Nullable Step step;
  private final Set<String> approved = new HashSet<>();
  private final Set<String> withheld = new HashSet<>();
  private @Nullable Footprint footprint;
  private @Nullable String confirmer;

  /** For a call whose step has yet to enter the chain. */
  Oversight(Consent consent) {
    this.consent = consent;
    this.outer = null;
    this.step = null;
    this.footprint = null;
  }

  /** For a step, within the call that it was handed to the chain with. */
  Oversight(Step step, Call outer) {
    this.consent = outer.oversight().consent;
    this.outer = outer;
    this.step = step;
    // What a flow does is in a flow already.
    boolean kept =
        outer.engine().journal().isOn() && !outer.caller().ephemeral() && !"flow".equals(within());
    this.footprint = kept ? new Footprint(step) : null;
  }

  @Override
  public boolean confirms() {
    return outer != null && outer.engine().policy().confirms(outer.caller());
  }

  @Override
  public boolean isWeighty(String caption) {
    return WeightyWords.areIn(caption, call().settings().get(PolicyKeys.CONFIRM_WORDS));
  }

  @Override
  public boolean confirm(String deed, String setting) {
    if (!confirms()) {
      return false;
    }
    String page = call().browser().openTabs().flatMap(Tabs::current).map(Tab::url).orElse("");
    if (approved.contains(deed + "\n" + page)) {
      return false;
    }
    if (approved.size() == MOST_QUESTIONS) {
      throw new Failure(
          ErrorCode.CONFIRMATION_REQUIRED,
          "The user has been asked " + MOST_QUESTIONS + " times in this step, so it was stopped.",
          "Take a snapshot, and go on in smaller steps.");
    }
    String question =
        "The agent wants to %s.\nPage: %s\n%s"
            .formatted(deed, page.isEmpty() ? "none" : Snapshot.shown(page), setting);
    Optional<CompletableFuture<Boolean>> answer =
        consent.ask(Foreign.plain(Concealed.mask(question.strip())));
    if (answer.isPresent()) {
      await(answer.get(), deed);
      approved.add(deed + "\n" + page);
    } else if (!isClaimed()) {
      throw new Failure(
          ErrorCode.CONFIRMATION_REQUIRED,
          "Policy wants the user's approval to " + deed + ", so that was not done.",
          "Ask the user; if they approve, repeat this step with confirmed: true.");
    }
    confirmer = answer.isPresent() ? "person" : "caller";
    return answer.isPresent();
  }

  @Override
  public void withhold(String text) {
    withheld.add(text);
    if (outer != null) {
      // The step around it may have been given the text as a parameter.
      outer.oversight().withhold(text);
    }
  }

  /** The step succeeded as a call, but a flow saved from history must not repeat it. */
  public void markUnrepeatable() {
    footprint = null;
  }

  Set<String> withheld() {
    return withheld;
  }

  /** Null unless the step can come to be part of a flow. */
  @Nullable Footprint footprint() {
    return footprint;
  }

  /** Who confirmed the step, if it needed that. */
  @Nullable String confirmer() {
    return confirmer;
  }

  /** The tool of which this step is a part. */
  public @Nullable String within() {
    Step around = outer == null ? null : outer.oversight().step;
    return around == null ? null : around.name();
  }

  /** Whether the caller says that the user agreed, to this step or to one that holds it. */
  private boolean isClaimed() {
    return step != null && (step.confirmed() || call().oversight().isClaimed());
  }

  private void await(CompletableFuture<Boolean> answer, String deed) {
    Deadline deadline = call().deadline();
    deadline.standStillFor(answer, call().settings().get(PolicyKeys.CONFIRM_TIME));
    if (answer.complete(false)) {
      throw new Failure(
          ErrorCode.CONFIRMATION_REQUIRED,
          "The user was asked for approval to " + deed + ", and did not answer. It was not done.",
          "Repeat the step when the user is there.");
    }
    if (!answer.join()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The user did not approve of the plan to " + deed + ". It was not done.",
          "Do not try another way; ask the user what they want.");
    }
  }

  private Call call() {
    return Objects.requireNonNull(outer);
  }
}
