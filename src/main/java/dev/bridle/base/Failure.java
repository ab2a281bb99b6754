package dev.bridle.base;

import org.jspecify.annotations.Nullable;

/** A failure that the caller can act on. Its code is assigned where it happens. */
public class Failure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final ErrorCode code;

  /** Both texts are whole sentences: what went wrong, and what to do next. */
  public Failure(ErrorCode code, String cause, String nextStep) {
    this(code, cause, nextStep, null);
  }

  public Failure(ErrorCode code, String cause, String nextStep, @Nullable Throwable origin) {
    super((cause + " " + nextStep).strip(), origin);
    this.code = code;
  }

  public ErrorCode code() {
    return code;
  }

  /** The cause and the next step. */
  public String message() {
    return String.valueOf(getMessage());
  }

  /** As a model or a person reads it: {@code CODE: cause. Next step.} */
  public String text() {
    return code + ": " + message();
  }
}
