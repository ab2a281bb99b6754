package dev.bridle.toolset.zen;

import dev.bridle.config.Settings;
import dev.bridle.testing.Contract;
import java.nio.file.Path;

class LaunchedZenTest extends ZenContract {
  /** The first of {@code -Ddriver}, or the headless shell. */
  @Override
  Settings settings(Path data) {
    return Contract.drivers()[0].settings(data);
  }
}
