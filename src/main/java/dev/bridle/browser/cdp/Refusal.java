package dev.bridle.browser.cdp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** The browser answered a command with an error. Callers that expect one give it its meaning. */
final class Refusal extends Failure {
  private static final long serialVersionUID = 1L;

  private final String reason;

  Refusal(String method, String reason) {
    super(
        ErrorCode.BROWSER_LOST,
        "The browser refused %s: %s.".formatted(method, reason),
        "Take a snapshot, then retry.");
    this.reason = reason;
  }

  String reason() {
    return reason;
  }
}
