package dev.bridle.browser.driver;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.TabEvent.DialogOpened;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets commands through to a page that can answer them. A browser holds a command for as long as a
 * dialog is open, and for ever after a crash, so the gate also ends the waits under way.
 */
public final class Gate {
  private final Waits waits = new Waits();
  private @Nullable Failure dialog;
  private @Nullable Failure ended;

  /** Sends a command, unless the page is known to be blocked, and waits for its answer. */
  public <T> T pass(Supplier<CompletableFuture<T>> command, Deadline deadline) {
    CompletableFuture<T> answer;
    synchronized (this) {
      Failure obstacle = ended != null ? ended : dialog;
      if (obstacle != null) {
        throw obstacle;
      }
      answer = waits.add(command.get());
    }
    return deadline.await(answer, "the page to answer");
  }

  public synchronized void onDialogOpened(DialogOpened opened) {
    dialog = new DialogOpen(opened);
    waits.fail(dialog);
  }

  public synchronized void onDialogClosed() {
    dialog = null;
  }

  public synchronized void onEnded(Failure why) {
    ended = why;
    waits.fail(why);
  }
}
