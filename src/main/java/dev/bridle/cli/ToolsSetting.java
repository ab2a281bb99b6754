package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.Tool;
import dev.bridle.server.Toolset;
import java.util.List;

/** The {@code tools} setting, which only a toolset can check. */
final class ToolsSetting {
  private ToolsSetting() {}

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
