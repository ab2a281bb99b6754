package dev.bridle.cli;

import dev.bridle.base.Json;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.bidi.BidiBrowser;
import dev.bridle.browser.cdp.LastingBrowser;
import dev.bridle.browser.grid.GridBrowsers;
import dev.bridle.browser.grid.Sessions.Session;
import dev.bridle.browser.local.ChromiumFlags;
import dev.bridle.browser.local.FirefoxPreferences;
import dev.bridle.browser.local.Programs;
import java.nio.file.Path;
import java.util.function.Supplier;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The drivers as a Grid needs them. Its browsers get the flags and preferences of local ones. */
record GridDriver(Supplier<PageScripts> scripts) implements GridBrowsers.Driver {
  @Override
  public ObjectNode capabilities(BrowserOptions options) {
    return options.kind().equals(Programs.FIREFOX) ? firefox(options) : chrome(options);
  }

  @Override
  public Browser connect(String kind, Session session, Channel channel, boolean headed) {
    Path downloads = Path.of(session.downloads());
    if (kind.equals(Programs.FIREFOX)) {
      return BidiBrowser.join(
          channel, session.version(), session.used(), scripts.get(), downloads, headed);
    }
    return new LastingBrowser(channel, scripts.get(), downloads, headed);
  }

  private static ObjectNode chrome(BrowserOptions options) {
    ObjectNode capabilities = Json.object().put("unhandledPromptBehavior", "ignore");
    ArrayNode flags = capabilities.putObject("goog:chromeOptions").putArray("args");
    ChromiumFlags.anywhere(options.headed(), options.context().isSealed()).forEach(flags::add);
    return capabilities;
  }

  private static ObjectNode firefox(BrowserOptions options) {
    ObjectNode capabilities = BidiBrowser.capabilities().put("webSocketUrl", true);
    ObjectNode launch = capabilities.putObject("moz:firefoxOptions");
    ObjectNode preferences =
        FirefoxPreferences.of(options.headed(), FirefoxPreferences.filesFor(options.context()));
    ContextOptions.Proxy proxy = options.context().network().proxy();
    if (proxy != null && proxy.isDeadEnd()) {
      preferences.setAll(FirefoxPreferences.confining(proxy));
    }
    launch.set("prefs", preferences);
    if (!options.headed()) {
      launch.putArray("args").add("-headless");
    }
    return capabilities;
  }
}
