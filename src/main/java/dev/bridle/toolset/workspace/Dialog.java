package dev.bridle.toolset.workspace;

import dev.bridle.action.Arguments;
import dev.bridle.action.Effects;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.server.Tool;
import java.time.Duration;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads or answers a dialog. */
@Offered(
    name = "dialog",
    route = "POST /browser/dialog",
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary = "Answer or read an alert, confirm or prompt. An open one blocks every other action.")
final class Dialog implements Operation<Dialog.Input, Dialog.Result> {
  /** What to do. */
  public enum Verb {
    ACCEPT,
    DISMISS,
    READ,
    SEND_TEXT
  }

  public record Input(
      @Doc(
              value = "read leaves it open. send_text fills a prompt, and accepts it.",
              fallback = "accept")
          Verb action,
      @Doc(value = "For send_text.", keepsEmpty = true) @Nullable String text,
      @Doc(value = "How many seconds to wait for a dialog.", fallback = "10", min = 0, max = 3600)
          int waitTimeout) {
    public Input {
      Arguments.require(
          action != Verb.SEND_TEXT || text != null, "send_text needs text.", "Give it.");
    }
  }

  public record Result(
      @Doc("What was done.") String action, @Doc("What the dialog said.") String message) {}

  @Override
  public Result run(Input input, Job job) {
    Duration patience = Duration.ofSeconds(input.waitTimeout());
    var dialog =
        (Effects.Dialog)
            job.act("await_dialog", Json.object(), patience, Duration.ofSeconds(1)).result();
    if (input.action() != Verb.READ) {
      Arguments.require(
          input.action() != Verb.SEND_TEXT || dialog.type().equals("prompt"),
          "The " + dialog.type() + " dialog takes no text.",
          "Accept or dismiss it.");
      job.act(
          "dialog",
          Json.object()
              .put("action", input.action() == Verb.DISMISS ? "dismiss" : "accept")
              .put("text", input.action() == Verb.SEND_TEXT ? input.text() : null));
    }
    return new Result(input.action().name().toLowerCase(Locale.ROOT), dialog.message());
  }
}
