package dev.bridle.action.navigation;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;

/** Reads a dialog, once there is one. */
@ActionSpec(
    name = "await_dialog",
    effect = Effect.READS,
    optIn = true,
    summary =
        "Wait for an alert, confirm, prompt or leave-page dialog, and read it. It stays open.")
public final class AwaitDialog implements Action<AwaitDialog.Input, Effects.Dialog> {
  public record Input() {}

  @Override
  public Reply<Effects.Dialog> run(Input input, Call call) {
    Tabs tabs = call.browser().openTabs().orElseThrow(AnswerDialog::noDialog);
    tabs.current()
        .ifPresent(tab ->
            tab.signal()
                .await(() -> AnswerDialog.holder(tabs).isPresent(), call.deadline().patience()));
    TabEvent.DialogOpened dialog =
        AnswerDialog.holder(tabs).flatMap(Tab::dialog).orElseThrow(AnswerDialog::noDialog);
    return Reply.of(
        new Effects.Dialog(dialog.type(), dialog.message()), DialogOpen.describe(dialog));
  }
}
