package dev.bridle.cli;

import java.util.Locale;
import java.util.Optional;

/** The commands that are not tools. */
enum Command {
  MCP("Serve MCP over standard input and output."),
  SERVE("Serve MCP at /mcp and REST under /v1."),
  RUN("Replay a flow, with no server and no model."),
  BFLOW("bflow's command line: author and replay its workflows."),
  ZEN("Call one tool of a running zen toolset, with JSON arguments."),
  STOP("Stop the running server and its browsers."),
  KEYS("Make, list and revoke the keys of HTTP callers."),
  EXTENSION("Write out the extension for your own Firefox or Zen, and say how to load it."),
  DOCTOR("Say what was found, and how to fix what is missing."),
  SKILL("Print the skill that teaches an agent these commands."),
  COMPLETION("Print a completion script for bash, zsh or fish.");

  private final String summary;

  Command(String summary) {
    this.summary = summary;
  }

  static Optional<Command> named(String word) {
    for (Command command : values()) {
      if (command.word().equals(word)) {
        return Optional.of(command);
      }
    }
    return Optional.empty();
  }

  String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  String summary() {
    return summary;
  }
}
