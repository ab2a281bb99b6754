package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** The frame navigated or was removed before it could answer. */
public final class DocumentGone extends Failure {
  private static final long serialVersionUID = 1L;

  public DocumentGone() {
    super(
        ErrorCode.STALE_REF,
        "The page navigated away during the call.",
        "Take a snapshot to see where it is now.");
  }
}
