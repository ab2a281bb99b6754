package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;

/** The page cannot answer, because a dialog blocks it. */
public final class DialogOpen extends Failure {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_CHARACTERS = 300;

  public DialogOpen(TabEvent.DialogOpened dialog) {
    super(ErrorCode.DIALOG_OPEN, describe(dialog), "Answer it with the dialog tool.");
  }

  /** One sentence that says which dialog is open. */
  public static String describe(TabEvent.DialogOpened dialog) {
    if (dialog.type().equals("beforeunload")) {
      return "A beforeunload dialog is open: the page asks whether to leave it.";
    }
    String shown = Texts.shorten(dialog.message(), SHOWN_CHARACTERS);
    String article = dialog.type().equals("alert") ? "An" : "A";
    return "%s %s dialog is open: %s.".formatted(article, dialog.type(), Json.quote(shown));
  }
}
