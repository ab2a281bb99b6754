package dev.bridle;

import dev.bridle.base.Failure;

/** A call that failed. The message is {@code CODE: cause. Next step.} */
public final class BridleException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;

  BridleException(Failure failure) {
    super(failure.text(), failure);
    this.code = failure.code().name();
  }

  /** Such as {@code NOT_FOUND} or {@code COVERED}. A later version may have more. */
  public String code() {
    return code;
  }
}
