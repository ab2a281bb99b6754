package dev.bridle.cli;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** The command line cannot be run as written. */
final class UsageError extends Failure {
  private static final long serialVersionUID = 1L;

  UsageError(String cause, String nextStep) {
    super(ErrorCode.INVALID_ARGUMENT, cause, nextStep);
  }

  static UsageError in(String command, String cause) {
    return new UsageError(cause, "See: bridle " + command + " --help");
  }
}
