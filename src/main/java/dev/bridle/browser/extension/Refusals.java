package dev.bridle.browser.extension;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.NotAttached;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.text.Texts;
import tools.jackson.databind.JsonNode;

/** Words the errors that the extension gives by code: see {@code api.js}. */
final class Refusals {
  private static final String OPTIONS = "In the options of Bridle's extension, turn on \"%s\".";

  private Refusals() {}

  static RuntimeException of(JsonNode error) {
    String detail = error.path("message").asString("");
    return switch (error.path("code").asString("")) {
      case "AUTOMATION" ->
          new NotAttached(
              NotAttached.Lack.AUTOMATION,
              "The extension is connected, but may not touch pages.",
              OPTIONS.formatted("Enable browser automation"));
      case "CONTAINERS" ->
          new NotAttached(
              NotAttached.Lack.CONTAINERS,
              "The extension may not use containers or cookies.",
              OPTIONS.formatted("Enable isolated sessions"));
      case "TAB_GONE" -> tabGone();
      case "NO_TAB" -> new Failure(ErrorCode.NOT_FOUND, "There is no such tab.", "List the tabs.");
      case "TAB_TAKEN" ->
          new Failure(
              ErrorCode.BLOCKED,
              "Another workspace is driving that tab.",
              "Use another tab, or close that workspace's browser.");
      case "DOCUMENT_GONE" -> new DocumentGone();
      case "ILLEGAL_URL" -> Gap.OTHER_SCHEMES.refusal();
      case "OUT_OF_REACH" -> Gap.PRIVILEGED_PAGES.refusal();
      case "EVAL_FORBIDDEN" -> Gap.STRICT_EVAL.refusal();
      case "SCRIPT_THREW" -> new ScriptThrew(detail);
      case "NO_DIALOG" ->
          new Failure(ErrorCode.NOT_FOUND, "The dialog is no longer open.", "Take a snapshot.");
      case "TOO_LARGE" ->
          new Failure(
              ErrorCode.LIMIT_EXCEEDED,
              "The extension's answer has more than 32 MiB.",
              "Ask for less.");
      case "BROWSER" ->
          new Failure(
              ErrorCode.BROWSER_LOST,
              "The browser refused: " + Texts.shorten(detail, 300) + ".",
              "Take a snapshot, then retry.");
      default -> new IllegalStateException("The page script threw " + detail);
    };
  }

  static Failure tabGone() {
    return new Failure(
        ErrorCode.BROWSER_LOST, "The tab was closed.", "The next call uses another.");
  }
}
