package dev.bridle.base;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The way from a call to the person behind it, past the model. */
@FunctionalInterface
public interface Consent {
  /** For a connection that has no such way. */
  Consent UNREACHABLE = _ -> Optional.empty();

  /**
   * Asks for a yes or a no, one question at a time. Empty if nobody can be asked. Whoever stops
   * waiting for the answer completes it with false, which withdraws the question.
   */
  Optional<CompletableFuture<Boolean>> ask(String question);
}
