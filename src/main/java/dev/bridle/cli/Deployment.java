package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.config.PlainVariables;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.SecretKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Upgrade;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a server does first when it may have taken the place of selenium-flow. */
final class Deployment {
  private Deployment() {}

  /** Gives the settings back, or fails if the data directory needs the operator. */
  static Settings takeOver(Settings settings) {
    if (!PlainVariables.areRead(settings)) {
      return settings;
    }
    List<String> used = PlainVariables.used(settings);
    if (!used.isEmpty()) {
      log("Settings from variables without BRIDLE_: " + String.join(", ", used) + ".");
    }
    List<Path> others = new ArrayList<>(settings.get(SecretKeys.DIRS));
    settings.find(RecordingKeys.DIR).ifPresent(others::add);
    Path directory = settings.get(Keys.DATA_DIR);
    if (Upgrade.of(directory, others)) {
      log("Renamed sessions/ to workspaces/ in " + directory + ".");
    }
    return settings;
  }

  private static void log(String line) {
    System.getLogger("deployment").log(Level.INFO, line);
  }
}
