package dev.bridle.cli;

import dev.bridle.browser.local.Programs;
import dev.bridle.cli.daemon.Checkout;
import dev.bridle.config.GridKeys;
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
    return programs(settings).find(kind(settings), settings.get(Keys.HEADED));
  }

  static Programs programs(Settings settings) {
    return new Programs(settings.find(Keys.BROWSER_PATH).orElse(null), kind(settings));
  }

  /** Someone who gives only a path means the browser that is there. */
  static Settings withKindOfPath(Settings settings) {
    return settings
        .find(Keys.BROWSER_PATH)
        .filter(_ -> settings.source(Keys.BROWSER).isEmpty())
        .flatMap(Programs::kindOf)
        .map(kind -> settings.with(Keys.BROWSER, kind))
        .orElse(settings);
  }

  static boolean isFirefox(Settings settings) {
    return kind(settings).equals(Programs.FIREFOX);
  }

  private static String kind(Settings settings) {
    return withKindOfPath(settings).get(Keys.BROWSER);
  }

  /** If there is no browser, the installer gets one or says how to; start-up goes on either way. */
  static void ensure(Settings settings, Terminal terminal) throws IOException {
    Optional<Path> installer = Checkout.file("scripts/install-browser");
    if (GridKeys.isRemote(settings) || installer.isEmpty() || find(settings).isPresent()) {
      return;
    }
    String mode =
        isFirefox(settings) ? "--firefox" : settings.get(Keys.HEADED) ? "--headed" : "--headless";
    Process process =
        new ProcessBuilder(installer.get().toString(), mode)
            .redirectInput(new File("/dev/null"))
            .redirectError(Redirect.INHERIT)
            .start();
    process.getInputStream().transferTo(terminal.err());
    process.onExit().join();
  }
}
