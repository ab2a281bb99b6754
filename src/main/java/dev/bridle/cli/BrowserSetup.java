package dev.bridle.cli;

import dev.bridle.browser.local.ChromiumFinder;
import dev.bridle.cli.daemon.Checkout;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.Optional;

/** Installs a browser on first use. It is decided here because a script cannot read settings. */
final class BrowserSetup {
  private BrowserSetup() {}

  /** The executable that the engine would start. */
  static Optional<Path> find(Settings settings) {
    return settings
        .find(Keys.BROWSER_PATH)
        .or(() -> ChromiumFinder.find(settings.get(Keys.HEADED)));
  }

  /** If there is no browser, the installer gets one or says how to; start-up goes on either way. */
  static void ensure(Settings settings, Terminal terminal) throws IOException {
    Optional<Path> installer = Checkout.file("scripts/install-browser");
    if (installer.isEmpty() || find(settings).isPresent()) {
      return;
    }
    String mode = settings.get(Keys.HEADED) ? "--headed" : "--headless";
    Process process =
        new ProcessBuilder(installer.get().toString(), mode)
            .redirectInput(new File("/dev/null"))
            .redirectError(Redirect.INHERIT)
            .start();
    process.getInputStream().transferTo(terminal.err());
    process.onExit().join();
  }
}
