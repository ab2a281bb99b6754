package dev.bridle.toolset.locked;

import dev.bridle.action.shape.Doc;
import org.jspecify.annotations.Nullable;

/** The arguments that the engine lacks, or bounds more loosely. */
public record OwnArguments(
    @Doc(value = "The answer to a confirm or prompt dialog.", fallback = "dismiss") Answer dialog,
    @Doc(value = "A fixed time to wait first.", min = 1, max = LockedTool.LONGEST_MILLIS)
        @Nullable Integer timeMs,
    @Doc(value = "The call answers within this time.", min = 1, max = LockedTool.LONGEST_MILLIS)
        @Nullable Integer timeoutMs) {

  /** Which of a dialog's buttons. */
  public enum Answer {
    ACCEPT,
    DISMISS
  }
}
