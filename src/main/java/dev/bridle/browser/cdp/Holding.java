package dev.bridle.browser.cdp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.cdp.Overrides.Kind;
import dev.bridle.browser.driver.Refusal;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A target's answer to being told to hold its requests. */
final class Holding {
  private final CompletableFuture<Optional<Failure>> refusal;
  private final Consumer<Failure> bar;

  /** A dedicated worker does not know the command: its page holds its requests. */
  Holding(CompletableFuture<?> answer, Kind kind, Consumer<Failure> bar) {
    this.bar = bar;
    this.refusal =
        answer.handle((_, fault) ->
            kind != Kind.WORKER && fault instanceof Refusal refused && refused.isOfCommand()
                ? Optional.of(explain(refused))
                : Optional.empty());
  }

  /** Comes to nothing if the target holds them, or has gone. */
  CompletableFuture<Optional<Failure>> refusal() {
    return refusal;
  }

  void barIfRefused() {
    var _ = refusal.thenAccept(failure -> failure.ifPresent(bar));
  }

  private static Failure explain(Refusal refused) {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "The browser will not hold requests, so no network rule could apply: %s."
            .formatted(refused.reason()),
        "Use a current Chrome, with nothing that filters its debugging connection.",
        refused);
  }
}
