package dev.bridle.action.navigation;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Texts;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Answers the dialog that blocks a page. */
@ActionSpec(
    name = "dialog",
    effect = Effect.ACTS,
    varies = true,
    positional = {"action", "text"},
    summary = "Answer an open alert, confirm, prompt or leave-page dialog.")
public final class AnswerDialog implements Action<AnswerDialog.Input, Effects> {
  /** The answer. */
  public enum Verb {
    ACCEPT,
    DISMISS
  }

  public record Input(
      @Doc("The button to press.") Verb action,
      @Doc(
              value = "What to enter in a prompt, in place of what it suggests.",
              hint = "For a prompt",
              keepsEmpty = true)
          @Nullable String text) {}

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.action() == Verb.DISMISS ? Effect.MOVES : declared;
  }

  @Override
  public Reply<Effects> run(Input input, Call call) {
    Tabs tabs = call.browser().openTabs().orElseThrow(AnswerDialog::noDialog);
    Tab tab = holder(tabs).orElseThrow(AnswerDialog::noDialog);
    TabEvent.DialogOpened dialog = tab.dialog().orElseThrow(AnswerDialog::noDialog);
    if (!tabs.current().equals(Optional.of(tab))) {
      tabs.select(tab);
      call.workspace().news().add("The dialog was in tab " + tab.id() + ", which is now current.");
    }
    boolean accept = input.action() == Verb.ACCEPT;
    if (accept
        && Set.of("confirm", "prompt").contains(dialog.type())
        && call.oversight().confirm("accept the dialog " + Texts.quote(dialog.message()), "")) {
      return run(input, call);
    }
    Act act = call.actIn(tab).resume();
    tab.answerDialog(
        accept, Objects.requireNonNullElse(input.text(), dialog.suggestion()), call.deadline());
    var aftermath = act.finish();
    if (tab.dialog().isPresent()) {
      call.workspace().news().add("If the page's dialogs do not end, close its tab with tabs.");
    }
    return new Report(aftermath, call)
        .after((accept ? "Accepted" : "Dismissed") + " the " + dialog.type() + " dialog.");
  }

  /** A dialog in another tab can block the current one too, if the two share a process. */
  static Optional<Tab> holder(Tabs tabs) {
    return tabs.current()
        .filter(current -> current.dialog().isPresent())
        .or(() -> tabs.all().stream().filter(other -> other.dialog().isPresent()).findFirst());
  }

  static Failure noDialog() {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "No dialog of the browser's is open.",
        "For one that the page draws itself, click its button.");
  }
}
