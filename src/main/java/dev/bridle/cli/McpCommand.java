package dev.bridle.cli;

import dev.bridle.base.Caller;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.Toolset;
import dev.bridle.server.mcp.StdioServer;
import dev.bridle.toolset.workspace.WorkspaceToolset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code bridle mcp}. This is the cold-start path: it loads no picocli, Jetty or YAML. */
final class McpCommand {
  private McpCommand() {}

  static int run(Settings settings, Terminal terminal) throws IOException {
    try (Shutdown shutdown = new Shutdown()) {
      String name = settings.get(Keys.TOOLSET);
      Toolset toolset =
          shutdown.closes(
              switch (name) {
                case "bridle" -> Wiring.toolset(settings);
                case "workspace" -> Wiring.workspaceToolset(settings);
                case "authoring" -> new Replays(settings, terminal).authoring(shutdown);
                default -> throw ToolsSetting.notOffered(settings, "mcp");
              });
      List<String> selection = ToolsSetting.checked(settings, toolset);
      BrowserSetup.ensure(settings, terminal);
      var server =
          new StdioServer(
              toolset,
              name.equals("workspace") ? WorkspaceToolset.STDIO : Caller.local(Path.of("")),
              selection);
      shutdown.closes(() -> server.drain(settings.get(Keys.SERVER_DRAIN)));
      server.serve(terminal.in(), terminal.out());
    }
    return Exit.OK;
  }
}
