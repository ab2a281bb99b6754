package dev.bridle.cli;

import dev.bridle.base.Caller;
import dev.bridle.config.Settings;
import dev.bridle.server.Toolset;
import dev.bridle.server.mcp.StdioServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** {@code bridle mcp}. This is the cold-start path: it loads no picocli, Jetty, YAML or slf4j. */
final class McpCommand {
  private McpCommand() {}

  static int run(Settings settings, Terminal terminal) throws IOException {
    ToolsSetting.requireOwn(settings, "mcp");
    try (Shutdown shutdown = new Shutdown()) {
      Toolset toolset = shutdown.closes(Wiring.toolset(settings));
      List<String> selection = ToolsSetting.checked(settings, toolset);
      BrowserSetup.ensure(settings, terminal);
      new StdioServer(toolset, Caller.local(Path.of("")), selection)
          .serve(terminal.in(), terminal.out());
    }
    return Exit.OK;
  }
}
