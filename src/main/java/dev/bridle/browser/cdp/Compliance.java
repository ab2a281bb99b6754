package dev.bridle.browser.cdp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.driver.Refusal;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A target's answer to a command that sets an option, or has it hold its requests. */
final class Compliance {
  static final String HOLD = "Fetch.enable";

  private final CompletableFuture<Optional<Failure>> refusal;
  private final Consumer<Failure> bar;

  Compliance(String method, CompletableFuture<?> answer, Consumer<Failure> bar) {
    this.bar = bar;
    this.refusal =
        answer.handle((_, fault) ->
            fault instanceof Refusal refused && refused.isOfCommand()
                ? Optional.of(method.equals(HOLD) ? notHeld(refused) : notSet(method, refused))
                : Optional.empty());
  }

  /** Comes to nothing if the target complies, or has gone. */
  CompletableFuture<Optional<Failure>> refusal() {
    return refusal;
  }

  void barIfRefused() {
    var _ = refusal.thenAccept(failure -> failure.ifPresent(bar));
  }

  private static Failure notSet(String method, Refusal refused) {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "The browser refused an option (%s): %s.".formatted(method, refused.reason()),
        "Change that option. A tab that was opened with it must be closed.",
        refused);
  }

  private static Failure notHeld(Refusal refused) {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "The browser will not hold requests, so no network rule could apply: %s."
            .formatted(refused.reason()),
        "Use a current Chrome, with nothing that filters its debugging connection.",
        refused);
  }
}
