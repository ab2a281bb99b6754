package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.workspace.Handoff;

/** Where people come in to take a browser over. */
@FunctionalInterface
public interface Doorway extends AutoCloseable {
  /** That of a process which serves nobody. */
  Doorway NONE =
      (_, _, _) -> {
        throw new Failure(
            ErrorCode.UNSUPPORTED,
            "Nobody could reach this browser to take it over.",
            "Use handoff with bridle mcp or bridle serve.");
      };

  /** The whole address, which admits its holder to this one handoff. */
  String linkTo(String subject, String workspace, Handoff handoff);

  @Override
  default void close() {}
}
