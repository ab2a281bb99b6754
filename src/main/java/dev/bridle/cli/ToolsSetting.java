package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import java.util.List;

/** The {@code toolset} setting, and {@code tools}, which only a toolset can check. */
final class ToolsSetting {
  private ToolsSetting() {}

  /** Whether the server offers Bridle's own tools under /v1, and so takes tool commands. */
  static boolean isOwn(Settings settings) {
    return List.of("bridle", "workspace").contains(settings.get(Keys.TOOLSET));
  }

  /** For the commands that have no other tools. */
  static void requireOwn(Settings settings, String command) {
    if (!isOwn(settings)) {
      throw notOffered(settings, command);
    }
  }

  static UsageError notOffered(Settings settings, String command) {
    String name = settings.get(Keys.TOOLSET);
    return new UsageError(
        "The toolset is %s (from %s), which bridle %s does not offer."
            .formatted(name, settings.source(Keys.TOOLSET).orElse("the default"), command),
        (name.equals("authoring")
                ? "It is served over stdio only: bridle mcp"
                : "It is served over HTTP only: bridle serve")
            + " --toolset "
            + name);
  }

  static List<String> checked(Settings settings, Toolset toolset) {
    List<String> selection = settings.get(Keys.TOOLS);
    for (String name : selection) {
      List<String> known = toolset.tools().stream().map(Tool::name).toList();
      if (!name.equals("all") && !known.contains(name)) {
        throw new UsageError(
            "tools cannot hold \"%s\" (from %s)."
                .formatted(name, settings.source(Keys.TOOLS).orElse("the default")),
            "Allowed: all, " + String.join(", ", known) + ".");
      }
    }
    return selection;
  }
}
