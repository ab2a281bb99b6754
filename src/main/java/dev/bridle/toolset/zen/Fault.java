package dev.bridle.toolset.zen;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.function.Supplier;

/** A failure whose code this toolset assigns itself. */
final class Fault extends Failure {
  private static final long serialVersionUID = 1L;

  private final Code reason;

  Fault(Code reason, String message) {
    super(ErrorCode.INVALID_ARGUMENT, message, "");
    this.reason = reason;
  }

  static Fault invalid(String message) {
    return new Fault(Code.INVALID_ARGUMENT, message);
  }

  /** Does the work, and gives one of the engine's codes another meaning meanwhile. */
  static <T> T where(ErrorCode code, Code means, Supplier<T> work) {
    try {
      return work.get();
    } catch (Failure e) {
      throw e.code() == code && !(e instanceof Fault) && Code.of(e) != Code.INVALID_SELECTOR
          ? new Fault(means, e.message())
          : e;
    }
  }

  Code reason() {
    return reason;
  }
}
