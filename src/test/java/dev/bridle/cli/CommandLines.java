package dev.bridle.cli;

import dev.bridle.config.Settings;
import dev.bridle.server.Toolset;
import picocli.CommandLine;

/** The grammar of the command line, for tests in other packages. */
public final class CommandLines {
  private CommandLines() {}

  public static CommandLine whole() {
    try (Toolset toolset = Wiring.toolset(Settings.defaults())) {
      return Grammar.whole(toolset.tools());
    }
  }
}
