package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** A person's browser cannot be driven until they do something in it. The message says what. */
public final class NotAttached extends Failure {
  private static final long serialVersionUID = 1L;

  /** What is missing. */
  public enum Lack {
    /** A connection from the extension. */
    EXTENSION,
    /** Its permission to read and change pages. */
    AUTOMATION,
    /** Its permission for containers and cookies. */
    CONTAINERS
  }

  private final Lack lack;

  public NotAttached(Lack lack, String cause, String nextStep) {
    super(lack == Lack.EXTENSION ? ErrorCode.BROWSER_LOST : ErrorCode.BLOCKED, cause, nextStep);
    this.lack = lack;
  }

  public Lack lack() {
    return lack;
  }
}
