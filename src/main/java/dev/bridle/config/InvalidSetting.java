package dev.bridle.config;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** The settings cannot be used as given, so nothing may start. */
public final class InvalidSetting extends Failure {
  private static final long serialVersionUID = 1L;

  InvalidSetting(String cause, String nextStep) {
    super(ErrorCode.INVALID_ARGUMENT, cause, nextStep);
  }
}
