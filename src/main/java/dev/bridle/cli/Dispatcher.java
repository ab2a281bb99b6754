package dev.bridle.cli;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Resources;
import dev.bridle.cli.daemon.BackgroundServer;
import dev.bridle.cli.run.RunOptions;
import dev.bridle.config.Environment;
import dev.bridle.config.Given;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import picocli.CommandLine.ParseResult;
import tools.jackson.databind.node.ObjectNode;

/** Picks the command that a line asks for, and builds no more of the grammar than it needs. */
final class Dispatcher {
  private final Terminal terminal;
  private final List<Given> flags = new ArrayList<>();

  Dispatcher(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Runs one line and gives its exit status. */
  int run(List<String> line) {
    try {
      refuseGarbledText(line);
      return dispatch(SettingFlags.takeLeading(line, flags));
    } catch (Failure failure) {
      terminal.note(failure.message());
      return failure.code() == ErrorCode.INVALID_ARGUMENT ? Exit.BAD_USAGE : Exit.FAILED;
    } catch (IOException | UncheckedIOException e) {
      terminal.note("Input or output failed: " + e);
      return Exit.FAILED;
    }
  }

  /** In a locale that is not installed, Java has already replaced every letter beyond ASCII. */
  private static void refuseGarbledText(List<String> line) {
    if (!"UTF-8".equals(System.getProperty("native.encoding"))
        && String.join("", line).contains("\uFFFD")) {
      throw new UsageError(
          "An argument has characters that this locale cannot carry.",
          "Set LC_ALL=C.UTF-8, or another locale that `locale -a` lists.");
    }
  }

  private int dispatch(List<String> line) throws IOException {
    if (line.isEmpty()) {
      terminal.err().print(Grammar.overview(tools()));
      return Exit.BAD_USAGE;
    }
    String word = line.getFirst();
    List<String> rest = line.subList(1, line.size());
    Optional<Command> command = Command.named(word);
    if (command.isPresent()) {
      return run(command.get(), rest);
    }
    return switch (word) {
      case "--version", "-V" -> print("bridle " + Resources.version());
      case "help", "--help", "-h" ->
          rest.isEmpty()
              ? print(Grammar.overview(tools()))
              : dispatch(List.of(rest.getFirst(), "--help"));

      default -> run(tool(word), rest);
    };
  }

  private int run(Command command, List<String> arguments) throws IOException {
    List<Given> plain = new ArrayList<>();
    if (command == Command.BFLOW) {
      return new Replays(settings(), terminal).bflow(arguments);
    }
    boolean onlySettings =
        !Set.of(Command.EXTENSION, Command.COMPLETION, Command.KEYS, Command.RUN, Command.ZEN)
            .contains(command);
    if (onlySettings && SettingFlags.takeLeading(arguments, plain).isEmpty()) {
      flags.addAll(plain);
    } else {
      ParseResult parsed = Grammar.parse(Grammar.of(command), arguments);
      if (parsed.isUsageHelpRequested()) {
        return print(Grammar.help(parsed));
      }
      flags.addAll(SettingFlags.given(parsed));
      if (command == Command.COMPLETION) {
        return print(Completion.script(parsed.matchedPositionalValue(0, ""), tools()));
      }
      if (command == Command.EXTENSION) {
        return ExtensionCommand.run(parsed.matchedPositionalValue(0, ""), settings(), terminal);
      }
      if (command == Command.RUN) {
        return new Replays(settings(), terminal).run(RunOptions.of(parsed));
      }
      if (command == Command.ZEN) {
        return new ZenCommand(zenSettings(), terminal).run(parsed);
      }
      if (command == Command.KEYS) {
        List<Given> rules = KeysCommand.takeRules(flags);
        return new KeysCommand(terminal).run(parsed, rules, settings());
      }
    }
    return switch (command) {
      case MCP -> McpCommand.run(Deployment.takeOver(settings()), terminal);
      case SERVE -> serve(Deployment.takeOver(settings()));
      case STOP -> StopCommand.run(settings(), terminal);
      case SKILL -> print(Resources.text("skills/bridle/SKILL.md").stripTrailing());
      case DOCTOR -> new Doctor(settings(), terminal).run();
      case EXTENSION, COMPLETION, KEYS, RUN, ZEN, BFLOW ->
          throw new IllegalStateException("Answered above");
    };
  }

  private int serve(Settings settings) throws IOException {
    // A tool command that has started this server waits for its port.
    boolean stdio =
        settings.get(Keys.TRANSPORT).equals("stdio")
            && !terminal.environment().containsKey(BackgroundServer.MARKER);
    return stdio ? McpCommand.run(settings, terminal) : new ServeCommand(settings, terminal).run();
  }

  private int run(Tool tool, List<String> arguments) throws IOException {
    Optional<ObjectNode> plain = ToolArguments.readPlain(tool, arguments);
    if (plain.isPresent()) {
      return new ToolCommand(settings(), flags, terminal).run(tool.name(), plain.get(), false);
    }
    ParseResult parsed = Grammar.parse(Grammar.of(tool), arguments);
    if (parsed.isUsageHelpRequested()) {
      return print(Grammar.help(parsed));
    }
    flags.addAll(SettingFlags.given(parsed));
    return new ToolCommand(settings(), flags, terminal)
        .run(tool.name(), ToolArguments.read(tool, parsed), Grammar.wantsJson(parsed));
  }

  private Settings settings() {
    Settings settings = Settings.load(flags, terminal.environment());
    Logging.setLevel(settings.get(Keys.LOG_LEVEL));
    for (String stray : Environment.strays(terminal.environment())) {
      terminal.note(stray + " is not a setting, and has no effect. See: bridle serve --help");
    }
    return settings.get(Keys.TOOLSET).equals(ZenKeys.TOOLSET) ? zenSettings() : settings;
  }

  private Settings zenSettings() {
    return ZenKeys.load(flags, terminal.environment(), Path.of("").toAbsolutePath());
  }

  private static Tool tool(String name) {
    try (Toolset toolset = Wiring.toolset(Settings.defaults())) {
      Optional<Tool> tool = toolset.tool(name);
      if (tool.isPresent()) {
        return tool.get();
      }
    }
    // Whatever follows an equals sign may be a secret.
    String shown = name.split("=", 2)[0];
    throw new UsageError(
        name.startsWith("-")
            ? shown + " is not a setting with a value, so it cannot come before the command."
            : "There is no command or tool named \"" + shown + "\".",
        "See: bridle --help");
  }

  private static List<Tool> tools() {
    try (Toolset toolset = Wiring.toolset(Settings.defaults())) {
      return toolset.tools();
    }
  }

  private int print(String text) {
    terminal.print(text.stripTrailing());
    return Exit.OK;
  }
}
