package dev.bridle.server;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An HTTP request turned away before any tool ran, with a status that its code does not imply. */
public final class Refusal extends Failure {
  private static final long serialVersionUID = 1L;

  private final int status;
  private final @Nullable Duration retryAfter;

  public Refusal(int status, ErrorCode code, String cause, String nextStep) {
    this(status, code, cause, nextStep, null);
  }

  public Refusal(
      int status, ErrorCode code, String cause, String nextStep, @Nullable Duration retryAfter) {
    super(code, cause, nextStep);
    this.status = status;
    this.retryAfter = retryAfter;
  }

  public int status() {
    return status;
  }

  /** When the same request may succeed. */
  public Optional<Duration> retryAfter() {
    return Optional.ofNullable(retryAfter);
  }
}
