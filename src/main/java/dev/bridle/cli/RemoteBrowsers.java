package dev.bridle.cli;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.attach.AttachedBrowser;
import dev.bridle.browser.cdp.BorrowedBrowser;
import dev.bridle.browser.extension.ExtensionBrowser;
import dev.bridle.browser.grid.GridBrowsers;
import dev.bridle.browser.grid.Sessions;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Scripts;
import java.time.Duration;
import java.util.function.UnaryOperator;

/** Wires the drivers to browsers that Bridle does not start: a Grid's, or one that is running. */
public final class RemoteBrowsers {
  private RemoteBrowsers() {}

  /** For settings that {@link GridKeys#isRemote name one}. */
  public static BrowserSource source(Settings settings) {
    if (settings.find(GridKeys.URL).isPresent()) {
      return grid(settings, UnaryOperator.identity());
    }
    if (ExtensionKeys.isAttached(settings)) {
      return extension(settings);
    }
    return new AttachedBrowser(
        channel -> new BorrowedBrowser(channel, scripts(settings)), settings.get(GridKeys.ATTACH));
  }

  /** The attached browser, with the extension's port taken now. Fails if another program has it. */
  public static BrowserSource listening(Settings settings) {
    // That refuses settings which name another place too.
    var _ = GridKeys.isRemote(settings);
    ExtensionBrowser browser = extension(settings);
    browser.listen();
    return browser;
  }

  private static ExtensionBrowser extension(Settings settings) {
    return new ExtensionBrowser(
        settings.get(ExtensionKeys.PORT),
        settings.get(Keys.DATA_DIR),
        settings.get(Keys.SETTLE_TIMER));
  }

  public static BrowserSource grid(Settings settings, UnaryOperator<Sessions> around) {
    return new GridBrowsers(new GridDriver(() -> scripts(settings)), settings, around);
  }

  /** What was found there, for people. Fails if no browser could be had now. */
  static String describe(Settings settings) {
    Deadline deadline = Deadline.in(Duration.ofSeconds(10));
    if (settings.find(GridKeys.URL).isPresent()) {
      return GridBrowsers.describe(settings, settings.get(Keys.BROWSER), deadline);
    }
    try (BrowserSource attached = source(settings)) {
      attached.probe(deadline);
      return ExtensionKeys.isAttached(settings)
          ? "attached, through the extension"
          : "running at " + settings.get(GridKeys.ATTACH);
    }
  }

  private static PageScripts scripts(Settings settings) {
    return Scripts.forEveryDocument(settings.get(Keys.SETTLE_TIMER));
  }
}
