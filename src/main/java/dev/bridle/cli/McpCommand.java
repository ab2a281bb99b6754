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
    ToolsSetting.requireOwn(settings, "mcp");
    try (Shutdown shutdown = new Shutdown()) {
      boolean own = settings.get(Keys.TOOLSET).equals("bridle");
      Toolset toolset =
          shutdown.closes(own ? Wiring.toolset(settings) : Wiring.workspaceToolset(settings));
      List<String> selection = ToolsSetting.checked(settings, toolset);
      BrowserSetup.ensure(settings, terminal);
      new StdioServer(toolset, own ? Caller.local(Path.of("")) : WorkspaceToolset.STDIO, selection)
          .serve(terminal.in(), terminal.out());
    }
    return Exit.OK;
  }
}
