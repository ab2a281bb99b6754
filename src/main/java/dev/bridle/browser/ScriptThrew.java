package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** A caller's script did not compile, or threw. */
public final class ScriptThrew extends Failure {
  private static final long serialVersionUID = 1L;

  public ScriptThrew(String error) {
    super(ErrorCode.SCRIPT_ERROR, error + (error.endsWith(".") ? "" : "."), "Correct the script.");
  }
}
