package dev.bridle.cli;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.browser.UserProfiles;
import dev.bridle.cli.run.BflowCommand;
import dev.bridle.cli.run.RunCommand;
import dev.bridle.cli.run.RunOptions;
import dev.bridle.cli.run.Stage;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.Toolset;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.AuthoringToolset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Wires the commands that need no server: {@code run}, {@code bflow}, and the authoring toolset.
 */
record Replays(Settings settings, Terminal terminal) {
  @FunctionalInterface
  private interface Work {
    Stage.Ending on(Stage stage) throws IOException;
  }

  int run(RunOptions options) throws IOException {
    return report(stage -> new RunCommand(stage, options).run());
  }

  int bflow(List<String> arguments) throws IOException {
    List<String> rest = arguments.stream().skip(1).toList();
    switch (arguments.contains("--help") ? "help" : arguments.stream().findFirst().orElse("")) {
      case "flow", "run" -> {
        return report(stage -> new BflowCommand(stage).replay(rest));
      }
      case "mcp" -> {
        return McpCommand.run(settings.with(Keys.TOOLSET, "authoring"), terminal);
      }
      case "profiles" ->
          new UserProfiles(terminal.environment())
              .list()
              .forEach(entry ->
                  terminal.print(
                      entry.id() + "  " + entry.browserName() + ", " + entry.displayName()));
      case "skill" ->
          terminal.print(Resources.text("skills/browser-flow-author/SKILL.md").stripTrailing());
      case "help", "-h" -> terminal.print(BflowCommand.USAGE);
      default ->
          throw UsageError.in("bflow", "bflow takes one of mcp, flow, run, profiles and skill.");
    }
    return Exit.OK;
  }

  Toolset authoring(Shutdown shutdown) {
    return new AuthoringToolset(stage(shutdown).studio());
  }

  private int report(Work work) throws IOException {
    try (Shutdown shutdown = new Shutdown()) {
      BrowserSetup.ensure(settings, terminal);
      Stage.Ending ending = work.on(stage(shutdown));
      terminal.print(Texts.wellFormed(Json.pretty(ending.report())).stripTrailing());
      return ending.passed() ? Exit.OK : Exit.FAILED;
    }
  }

  private Stage stage(Shutdown shutdown) {
    return new Stage(
        settings,
        terminal.environment(),
        Path.of(""),
        Wiring::engineIn,
        shutdown::closes,
        terminal.err()::println);
  }
}
