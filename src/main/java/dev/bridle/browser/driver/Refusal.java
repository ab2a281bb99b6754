package dev.bridle.browser.driver;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import tools.jackson.databind.JsonNode;

/** The browser answered a command with an error. Callers that expect one give it its meaning. */
public final class Refusal extends Failure {
  private static final long serialVersionUID = 1L;

  private final String kind;
  private final String reason;

  Refusal(String method, String kind, String reason) {
    super(
        ErrorCode.BROWSER_LOST,
        "The browser refused %s: %s.".formatted(method, reason),
        "Take a snapshot, then retry.");
    this.kind = kind;
    this.reason = reason;
  }

  /** An error is either an object with a code and a message, or a name with a message beside it. */
  static Refusal of(String method, JsonNode answer) {
    JsonNode error = answer.path("error");
    return error.isString()
        ? new Refusal(method, error.asString(), answer.path("message").asString(""))
        : new Refusal(
            method, kindOf(error.path("code").asInt(0)), error.path("message").asString(""));
  }

  private static String kindOf(int jsonRpcCode) {
    return switch (jsonRpcCode) {
      case -32601 -> "unknown command";
      case -32602 -> "invalid argument";
      default -> "";
    };
  }

  /**
   * Whether the browser will not have the command as such. Others come of a target that has gone.
   */
  public boolean isOfCommand() {
    return kind.matches("unknown command|invalid argument|unsupported operation");
  }

  /** WebDriver's name for the error, or empty if it has none. */
  public String kind() {
    return kind;
  }

  public String reason() {
    return reason;
  }
}
