package dev.bridle.cli;

import dev.bridle.server.Tool;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Shell completion, from the same model that parses. */
final class Completion {
  static final List<String> SHELLS = List.of("bash", "zsh", "fish");

  private Completion() {}

  static String script(String shell, List<Tool> tools) {
    return switch (shell) {
      case "bash", "zsh" -> AutoComplete.bash("bridle", Grammar.whole(tools));
      case "fish" -> fish(Grammar.whole(tools));
      default ->
          throw new UsageError(
              "There is no completion for \"" + shell + "\".",
              "Allowed: " + String.join(", ", SHELLS) + ".");
    };
  }

  private static String fish(CommandLine root) {
    StringBuilder script = new StringBuilder();
    for (CommandLine subcommand : root.getSubcommands().values()) {
      CommandSpec command = subcommand.getCommandSpec();
      script.append(
          "complete -c bridle -n __fish_use_subcommand -f -a %s -d %s\n"
              .formatted(command.name(), quote(command.usageMessage().description())));
      for (OptionSpec option : command.options()) {
        if (!option.hidden()) {
          script.append(fish(command, option));
        }
      }
    }
    return script.toString();
  }

  private static String fish(CommandSpec command, OptionSpec option) {
    StringBuilder line =
        new StringBuilder("complete -c bridle -n '__fish_seen_subcommand_from ")
            .append(command.name())
            .append('\'');
    for (String name : option.names()) {
      if (name.startsWith("--") && !name.contains("_")) {
        line.append(" -l ").append(name.substring(2));
      }
    }
    if (option.completionCandidates() != null) {
      line.append(" -x -a '").append(String.join(" ", option.completionCandidates())).append('\'');
    } else if (option.arity().min() > 0) {
      line.append(" -r");
    }
    return line + " -d " + quote(option.description()) + "\n";
  }

  private static String quote(String[] description) {
    String text = String.join(" ", description).replace("%%", "%").replace('\n', ' ');
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }
}
