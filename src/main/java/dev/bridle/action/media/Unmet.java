package dev.bridle.action.media;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** A player or its controls did not do what was asked. The reason says more than the code. */
public final class Unmet extends Failure {
  private static final long serialVersionUID = 1L;

  /** Why not. */
  public enum Reason {
    MEDIA_ERROR,
    PLAYBACK_REJECTED,
    NOT_SEEKABLE,
    VERIFICATION_FAILED,
    REVEAL_FAILED
  }

  private final Reason reason;

  Unmet(Reason reason, String cause, String nextStep) {
    super(
        reason == Reason.REVEAL_FAILED ? ErrorCode.NOT_VISIBLE : ErrorCode.NOT_APPLIED,
        cause,
        nextStep);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
