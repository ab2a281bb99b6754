package dev.bridle.server;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** An HTTP request turned away before any tool ran, with a status that its code does not imply. */
public final class Refusal extends Failure {
  private static final long serialVersionUID = 1L;

  private final int status;

  public Refusal(int status, ErrorCode code, String cause, String nextStep) {
    super(code, cause, nextStep);
    this.status = status;
  }

  public int status() {
    return status;
  }
}
