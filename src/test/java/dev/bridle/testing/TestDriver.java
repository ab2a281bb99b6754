package dev.bridle.testing;

import dev.bridle.base.Caller;
import dev.bridle.browser.local.ChromiumFinder;
import dev.bridle.browser.local.FirefoxFinder;
import dev.bridle.cli.RemoteBrowsers;
import dev.bridle.cli.Wiring;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The implementations that the contract suite runs on. A missing one fails; it is not skipped. */
public enum TestDriver {
  HEADLESS_SHELL,
  CHROMIUM,
  FIREFOX,
  GRID_CHROME,
  GRID_FIREFOX,
  EXTENSION;

  private static final Map<TestDriver, Toolset> SHARED = new EnumMap<>(TestDriver.class);

  /** An agent with a workspace of its own in the toolset, and browser, that all tests share. */
  public Agent agent() {
    return new Agent(shared(), () -> {});
  }

  /** An agent with a toolset of its own, for a test that changes settings or harms the browser. */
  public Agent agent(UnaryOperator<Settings> change) {
    Path data = Scratch.create();
    Toolset toolset = toolset(change.apply(settings(data)));
    return new Agent(toolset, () -> close(toolset, data));
  }

  /** The settings that choose this driver. */
  public Settings settings(Path dataDirectory) {
    if (this == EXTENSION) {
      return Settings.defaults()
          .with(Keys.DATA_DIR, dataDirectory)
          .with(Keys.BROWSER, ExtensionKeys.ATTACHED);
    }
    if (isOnGrid()) {
      Settings settings = Settings.defaults().with(Keys.DATA_DIR, dataDirectory);
      return TestGrid.shared().in(settings, isFirefox() ? "firefox" : "chrome");
    }
    return Settings.defaults()
        .with(Keys.DATA_DIR, dataDirectory)
        .with(Keys.BROWSER, isFirefox() ? "firefox" : "chrome")
        .with(Keys.BROWSER_PATH, executable());
  }

  public boolean isOnGrid() {
    return this == GRID_CHROME || this == GRID_FIREFOX;
  }

  /** Whether pages take its input for a person's. */
  public boolean isTrusted() {
    return this != EXTENSION;
  }

  public boolean isFirefox() {
    return this == FIREFOX || this == GRID_FIREFOX || this == EXTENSION;
  }

  private Toolset toolset(Settings settings) {
    return this == EXTENSION
        ? Wiring.toolset(settings, new Containers())
        : Wiring.toolset(settings);
  }

  private Path executable() {
    Optional<Path> found =
        switch (this) {
          case HEADLESS_SHELL ->
              ChromiumFinder.find(false).filter(path -> path.toString().contains("headless-shell"));
          case CHROMIUM, GRID_CHROME -> ChromiumFinder.find(true);
          case FIREFOX, GRID_FIREFOX, EXTENSION -> FirefoxFinder.find();
        };
    return found.orElseThrow(
        () -> new AssertionError("No browser for " + this + " is installed. Run ./check."));
  }

  private Toolset shared() {
    synchronized (SHARED) {
      return SHARED.computeIfAbsent(this, TestDriver::openForTheRun);
    }
  }

  private Toolset openForTheRun() {
    Path data = Scratch.create();
    Settings settings = settings(data);
    Toolset toolset =
        isOnGrid()
            ? Wiring.toolset(settings, RemoteBrowsers.grid(settings, SessionPool::new))
            : toolset(settings);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> close(toolset, data)));
    if (!isOnGrid()) {
      // A browser ends with its last workspace, and would start again for every test.
      toolset.call(
          new ToolCall(
              "session",
              Agent.arguments("action", "open", "timeout_ms", 60_000),
              Caller.remote(Caller.OWNER, "keeps-the-browser")));
    }
    return toolset;
  }

  private static void close(Toolset toolset, Path data) {
    toolset.close();
    Scratch.delete(data);
  }
}
