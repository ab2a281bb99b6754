package dev.bridle.toolset.zen;

import dev.bridle.action.media.Unmet;
import dev.bridle.base.Failure;
import dev.bridle.browser.NotAttached;
import dev.bridle.page.Obstacle;

/** Why a call failed, in the words that this toolset's clients know. */
enum Code {
  EXTENSION_NOT_CONNECTED,
  AUTOMATION_PERMISSION_MISSING,
  MISSING_PERMISSION,
  UNSUPPORTED_CAPABILITY,
  TIMEOUT,
  CANCELLED,
  TAB_GONE,
  STALE_REF,
  INVALID_SELECTOR,
  AMBIGUOUS_TARGET,
  ELEMENT_ERROR,
  COVERED,
  INVALID_ARGUMENT,
  INVALID_KEY,
  REVEAL_FAILED,
  MEDIA_ERROR,
  PLAYBACK_REJECTED,
  NOT_SEEKABLE,
  VERIFICATION_FAILED,
  PAGE_ERROR,
  BROWSER_ERROR;

  /** By the most telling of the failure's causes, or else by its own code. */
  static Code of(Failure failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      Code code =
          switch (cause) {
            case Fault fault -> fault.reason();
            case Unmet unmet -> valueOf(unmet.reason().name());
            case NotAttached away -> of(away.lack());
            case Obstacle obstacle when obstacle.kind() == Obstacle.Kind.SYNTAX -> INVALID_SELECTOR;
            default -> null;
          };
      if (code != null) {
        return code;
      }
    }
    return switch (failure.code()) {
      case INVALID_ARGUMENT, LIMIT_EXCEEDED -> INVALID_ARGUMENT;
      case NOT_FOUND, NOT_VISIBLE, DISABLED, NOT_EDITABLE -> ELEMENT_ERROR;
      case AMBIGUOUS -> AMBIGUOUS_TARGET;
      case STALE_REF -> STALE_REF;
      case COVERED -> COVERED;
      case NOT_APPLIED -> VERIFICATION_FAILED;
      case TIMEOUT, EXPECTATION_FAILED -> TIMEOUT;
      case DIALOG_OPEN, SCRIPT_ERROR -> PAGE_ERROR;
      case UNSUPPORTED -> UNSUPPORTED_CAPABILITY;
      case NAVIGATION_FAILED,
          BLOCKED,
          CONFIRMATION_REQUIRED,
          BROWSER_LOST,
          STORE_UNAVAILABLE,
          MODEL_FAILED,
          INTERNAL ->
          BROWSER_ERROR;
    };
  }

  private static Code of(NotAttached.Lack lack) {
    return switch (lack) {
      case EXTENSION -> EXTENSION_NOT_CONNECTED;
      case AUTOMATION -> AUTOMATION_PERMISSION_MISSING;
      case CONTAINERS -> MISSING_PERMISSION;
    };
  }
}
