package dev.bridle.cli;

import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.ContextOptions.Network;
import dev.bridle.browser.ContextOptions.Persona;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.bidi.BidiBrowser;
import dev.bridle.browser.cdp.CdpBrowser;
import dev.bridle.browser.local.LocalBrowsers;
import dev.bridle.page.Scripts;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.TestDriver;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A real browser refuses a command. Where it has no cause to, the command is misspelt on its way.
 */
class BrowserRefusalsTest {
  private static final ContextOptions USUAL = ContextOptions.of(new Size(400, 300));
  private static final ContextOptions NO_IMAGES =
      USUAL.withNetwork(new Network(Map.of(), null, null, false, true, false));

  @TempDir Path data;
  private final List<TabEvent> heard = new CopyOnWriteArrayList<>();
  private volatile String misspelt = "";
  private LocalBrowsers browsers;

  @AfterEach
  void endBrowser() {
    browsers.close();
  }

  @Test
  void noNetworkRulePassesForSetIfChromiumWillNotHoldRequests() {
    BrowserContext context = open(TestDriver.HEADLESS_SHELL);
    BrowserTab tab = context.newTab(soon());
    misspelt = "Fetch.enable";

    changeFails(context, tab, NO_IMAGES);
    changeFails(context, tab, NO_IMAGES);
    startFails(NO_IMAGES);
  }

  @Test
  void anOptionThatChromiumRefusesDoesNotPassForSet() {
    BrowserContext context = open(TestDriver.HEADLESS_SHELL);
    var persona = new Persona(null, null, "Mars/Olympus", null, null, Set.of());
    var unfit = new ContextOptions(USUAL.screen(), persona, USUAL.network());

    changeFails(context, context.newTab(soon()), unfit);
    startFails(unfit);
  }

  @Test
  @Tag("full")
  void firefoxsRefusalsAndDeepValuesAreReported() {
    BrowserContext context = open(TestDriver.FIREFOX);
    BrowserTab tab = context.newTab(soon());
    var persona = new Persona(null, "no language", null, null, null, Set.of());
    var unfit = new ContextOptions(USUAL.screen(), persona, USUAL.network());
    String deep = "Array(200).fill().reduce((next) => ({next}), 1)";

    fails(UNSUPPORTED, () -> context.configure(unfit, soon()));
    fails(UNSUPPORTED, () -> context.configure(unfit, soon()));
    fails(LIMIT_EXCEEDED, () -> tab.evaluate(deep, soon()));
    tab.evaluate("console.log('deep', " + deep + ")", soon());

    Eventually.passes(() -> assertThat(heard.toString()).contains("deep {next: Object}"));
  }

  /** A refusal that comes too late to fail the change bars the tab. */
  private static void changeFails(BrowserContext context, BrowserTab tab, ContextOptions options) {
    fails(
        UNSUPPORTED,
        () -> {
          context.configure(options, soon());
          tab.evaluate("new Promise(() => {})", soon());
        });
  }

  private void startFails(ContextOptions options) {
    BrowserContext born = browsers.open(options("chrome", options), soon());
    fails(UNSUPPORTED, () -> born.newTab(soon()).evaluate("new Promise(() => {})", soon()));
  }

  private BrowserContext open(TestDriver driver) {
    PageScripts scripts = Scripts.forEveryDocument(Duration.ZERO);
    browsers =
        new LocalBrowsers(
            (_, channel, downloads, headed) ->
                driver.isFirefox()
                    ? BidiBrowser.start(channel, scripts, downloads, headed)
                    : new CdpBrowser(misspelling(channel), scripts, downloads, headed),
            BrowserSetup.programs(driver.settings(data)),
            false);
    BrowserContext context =
        browsers.open(options(driver.isFirefox() ? "firefox" : "chrome", USUAL), soon());
    context.listen((_, event) -> heard.add(event));
    return context;
  }

  private Channel misspelling(Channel real) {
    return new Channel() {
      @Override
      public void listen(Consumer<JsonNode> receiver, Runnable ended) {
        real.listen(receiver, ended);
      }

      @Override
      public void send(JsonNode message) {
        boolean chosen = message.path("method").asString().equals(misspelt);
        real.send(chosen ? ((ObjectNode) message).put("method", misspelt + "d") : message);
      }

      @Override
      public void close() {
        real.close();
      }
    };
  }

  private static BrowserOptions options(String kind, ContextOptions context) {
    return new BrowserOptions(kind, false, context);
  }

  private static void fails(ErrorCode code, Runnable call) {
    assertThat(catchThrowableOfType(Failure.class, call::run))
        .extracting(Failure::code)
        .isEqualTo(code);
  }

  private static Deadline soon() {
    return Deadline.in(Duration.ofMinutes(1));
  }
}
