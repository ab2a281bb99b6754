package dev.bridle.cli;

import dev.bridle.cli.run.RunOptions;
import dev.bridle.server.Tool;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** The picocli model, generated from the commands, the tools and the settings. */
final class Grammar {
  private static final String JSON = "--json";

  private Grammar() {}

  static CommandSpec of(Command command) {
    CommandSpec spec = blank(command.word(), command.summary());
    if (command == Command.KEYS) {
      return KeysCommand.describe(spec);
    }
    if (command == Command.RUN) {
      SettingFlags.addTo(RunOptions.describe(spec), true);
      return spec;
    }
    if (command == Command.EXTENSION) {
      return ExtensionCommand.describe(spec);
    }
    if (command == Command.ZEN) {
      return ZenCommand.describe(spec);
    }
    if (command == Command.BFLOW) {
      return spec;
    }
    if (command == Command.COMPLETION) {
      return spec.addPositional(
          PositionalParamSpec.builder()
              .index("0")
              .paramLabel("SHELL")
              .type(String.class)
              .required(true)
              .completionCandidates(Completion.SHELLS)
              .description(String.join(", ", Completion.SHELLS))
              .build());
    }
    SettingFlags.addTo(spec, false);
    spec.usageMessage()
        .footer("", "--a-b is also the variable BRIDLE_A_B and a key in the YAML file.");
    return spec;
  }

  static CommandSpec of(Tool tool) {
    CommandSpec spec = blank(tool.name(), tool.description());
    ToolArguments.addTo(spec, tool);
    spec.addOption(
        OptionSpec.builder(JSON).description("Print the whole reply, or error, as JSON.").build());
    SettingFlags.addTo(spec, true);
    spec.parser().unmatchedOptionsArePositionalParams(true);
    spec.usageMessage()
        .footer("", "Settings such as --data-dir apply too. See: bridle serve --help");
    return spec;
  }

  /** Everything at once, which only the overview and shell completion need. */
  static CommandLine whole(List<Tool> tools) {
    CommandSpec root = blank("bridle", "A real browser for AI agents and scripts.");
    root.addOption(OptionSpec.builder("-V", "--version").description("Show the version.").build());
    root.usageMessage()
        .customSynopsis("bridle COMMAND [ARGUMENT...]")
        .footer(
            "",
            "A tool command calls the running server, and starts one if there is none.",
            "For a command's arguments: bridle COMMAND --help");
    for (Command command : Command.values()) {
      root.addSubcommand(command.word(), of(command));
    }
    for (Tool tool : tools) {
      root.addSubcommand(tool.name(), of(tool));
    }
    return new CommandLine(root);
  }

  static String overview(List<Tool> tools) {
    return whole(tools).getUsageMessage(Ansi.OFF);
  }

  static String help(ParseResult parsed) {
    CommandSpec spec = parsed.commandSpec();
    return spec.name("bridle " + spec.name()).commandLine().getUsageMessage(Ansi.OFF);
  }

  static boolean wantsJson(ParseResult parsed) {
    return parsed.hasMatchedOption(JSON);
  }

  static ParseResult parse(CommandSpec spec, List<String> arguments) {
    // As a real option, -h would make picocli split a value such as "-hello".
    List<String> words = arguments.equals(List.of("-h")) ? List.of("--help") : arguments;
    try {
      return new CommandLine(spec).parseArgs(words.toArray(String[]::new));
    } catch (UnmatchedArgumentException e) {
      throw unexpected(spec.name(), e.getUnmatched().getFirst());
    } catch (ParameterException e) {
      throw UsageError.in(spec.name(), e.getMessage() + ".");
    }
  }

  /** Names only the first stray word, and no flag's value: either may be a secret. */
  static UsageError unexpected(String command, String word) {
    return UsageError.in(
        command,
        word.startsWith("--")
            ? command + " has no flag " + word.split("=", 2)[0] + "."
            : command + " got more values than it takes. Quote a value that has spaces.");
  }

  /** Makes a bare {@code --flag} read as "true", and leaves {@code --flag=text} as text. */
  static void makeSwitch(OptionSpec.Builder option) {
    option
        .type(String.class)
        .arity("0..1")
        .paramLabel("false")
        .preprocessor((pending, _, _, parser) -> {
          if (!"=".equals(parser.get("separator"))) {
            pending.push("true");
          }
          return false;
        });
  }

  /** The bash script keeps each list of choices under its option's label, so labels must differ. */
  static void offer(OptionSpec.Builder option, String name, List<String> choices) {
    String label = name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT);
    option.paramLabel(label).completionCandidates(choices);
  }

  private static CommandSpec blank(String name, String description) {
    CommandSpec spec = CommandSpec.create().name(name).interpolateVariables(false);
    spec.addOption(
        OptionSpec.builder("--help").usageHelp(true).description("Show this help.").build());
    spec.parser()
        .expandAtFiles(false)
        .allowOptionsAsOptionParameters(true)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true);
    spec.usageMessage()
        .description(description.replace("%", "%%"))
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .width(100)
        .longOptionsMaxWidth(36);
    return spec;
  }
}
