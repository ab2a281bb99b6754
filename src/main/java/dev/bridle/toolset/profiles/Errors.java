package dev.bridle.toolset.profiles;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.managed.NoRoom;
import dev.bridle.server.Refusal;
import dev.bridle.server.http.ErrorForm;
import dev.bridle.text.Concealed;
import dev.bridle.toolset.Advice;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** Console's form of an error. What is not the request's fault, nor a refusal, is a 500. */
final class Errors implements ErrorForm {
  static final Errors FORM = new Errors();

  /** The engine's advice that names tools and arguments which are not here. */
  private static final Advice ADVICE =
      new Advice(
          Map.of(
              "timeout_ms",
              "timeout",
              " Answer it with the dialog tool.",
              "",
              " Use upload on the same target.",
              " Files cannot be uploaded here.",
              "Close one with session",
              "Close a session",
              "Close a workspace's browser with session",
              "Close a session",
              "this workspace's allow_origins",
              "the session's allowList",
              "this workspace's block_origins",
              "the session's blockList",
              "this workspace's block_private",
              "profiles.block_private",
              "in this workspace",
              "in this session",
              "first css=",
              ""));

  private static final Pattern REF = Pattern.compile("(?<=^|[\\s(])@(\\d+)\\b");

  private Errors() {}

  /** The engine's words, as a client of this API would have them. */
  static String worded(String text) {
    return Concealed.mask(REF.matcher(ADVICE.reword(text)).replaceAll("[ref=e$1]"));
  }

  @Override
  public int status(Failure failure) {
    if (failure instanceof Refusal refusal) {
      return refusal.status();
    }
    if (failure instanceof NoRoom) {
      return 429;
    }
    return failure.code() == ErrorCode.INVALID_ARGUMENT
        ? 400
        : failure.code() == ErrorCode.NOT_FOUND ? 404 : 500;
  }

  @Override
  public ObjectNode body(Failure failure) {
    return Json.object().put("error", worded(failure.message()));
  }
}
