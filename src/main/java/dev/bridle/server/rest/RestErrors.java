package dev.bridle.server.rest;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Refusal;
import tools.jackson.databind.node.ObjectNode;

/** How a failure looks over HTTP. */
public final class RestErrors {
  private RestErrors() {}

  public static ObjectNode body(Failure failure) {
    ObjectNode body = Json.object();
    body.putObject("error").put("code", failure.code().name()).put("message", failure.message());
    return body;
  }

  public static int status(Failure failure) {
    return failure instanceof Refusal refusal ? refusal.status() : status(failure.code());
  }

  /** Never 408, 429 or 503, which HTTP libraries retry unasked: a click must not happen twice. */
  static int status(ErrorCode code) {
    return switch (code) {
      case INVALID_ARGUMENT -> 400;
      case BLOCKED -> 403;
      case NOT_FOUND -> 404;
      case AMBIGUOUS,
          STALE_REF,
          NOT_VISIBLE,
          COVERED,
          DISABLED,
          NOT_EDITABLE,
          NOT_APPLIED,
          DIALOG_OPEN ->
          409;
      case LIMIT_EXCEEDED -> 413;
      case EXPECTATION_FAILED, SCRIPT_ERROR -> 422;
      case CONFIRMATION_REQUIRED -> 428;
      case INTERNAL -> 500;
      case UNSUPPORTED -> 501;
      case NAVIGATION_FAILED, BROWSER_LOST, STORE_UNAVAILABLE, MODEL_FAILED -> 502;
      case TIMEOUT -> 504;
    };
  }
}
