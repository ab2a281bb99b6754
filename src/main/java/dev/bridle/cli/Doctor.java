package dev.bridle.cli;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.browser.local.Programs;
import dev.bridle.cli.daemon.Checkout;
import dev.bridle.cli.daemon.Connection;
import dev.bridle.cli.daemon.DataDirectory;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.FileKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.RedisKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.FileStore;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.store.Store;
import dev.bridle.workspace.recording.Ffmpeg;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** {@code bridle doctor}: a line for each thing that Bridle needs. It installs nothing. */
final class Doctor {
  private static final String GREETING = "Bridle can see this page";
  private static final Duration STORE_TIME = Duration.ofSeconds(10);

  private final Settings settings;
  private final Terminal terminal;
  private boolean healthy = true;

  Doctor(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
  }

  int run() {
    ok("Bridle", Resources.version());
    ok("JDK", Runtime.version() + " in " + System.getProperty("java.home"));
    ok("Settings file", settings.find(Keys.CONFIG_FILE).map(Path::toString).orElse("none"));
    checkDataDirectory();
    checkStore();
    checkBucket();
    boolean remote = GridKeys.isRemote(settings);
    // No test page is opened in a person's own Firefox.
    if (remote ? checkRemote() && !ExtensionKeys.isAttached(settings) : checkBrowser()) {
      checkPage();
    }
    if (!remote) {
      checkWindow();
      checkOtherBrowser();
    }
    checkFfmpeg();
    checkServer();
    return healthy ? Exit.OK : Exit.FAILED;
  }

  private void checkDataDirectory() {
    Path directory = settings.get(Keys.DATA_DIR);
    try {
      DataDirectory.prepare(directory);
      ok("Data directory", directory.toString());
    } catch (Failure failure) {
      problem("Data directory", failure.message());
    }
  }

  private void checkStore() {
    try (Store store = Stores.of(settings)) {
      String found = store.probe(Deadline.in(STORE_TIME));
      if (store.reach() != Store.Reach.NETWORK && RedisKeys.isGiven(settings)) {
        found += ". Redis is not used, as workspace.store is " + store.kind() + ".";
      }
      ok("Store", found);
    } catch (Failure failure) {
      problem("Store", failure.message());
    }
  }

  private void checkBucket() {
    try (FileStore files = Filing.store(settings)) {
      if (FileKeys.usesS3(settings)) {
        ok("Files", files.probe());
      }
    } catch (Failure failure) {
      problem("Files", failure.message());
    }
  }

  private boolean checkBrowser() {
    Optional<Path> browser = BrowserSetup.find(settings);
    if (browser.isPresent()) {
      ok("Browser", browser.get().toString());
    } else {
      problem("Browser", "None was found. " + howToInstall(BrowserSetup.isFirefox(settings), ""));
    }
    return browser.isPresent();
  }

  private boolean checkRemote() {
    String subject = settings.find(GridKeys.URL).isPresent() ? "Grid" : "Browser";
    try {
      ok(subject, RemoteBrowsers.describe(settings));
      return true;
    } catch (Failure failure) {
      problem(subject, failure.message());
      return false;
    }
  }

  private void checkPage() {
    ObjectNode arguments = Json.object().put("url", "data:text/html,<button>" + GREETING);
    try (Toolset toolset = Wiring.toolset(settings.with(Keys.SPARE, false))) {
      Caller doctor = Caller.remote(Caller.OWNER, "doctor").asEphemeral();
      String reply = toolset.call(new ToolCall("navigate", arguments, doctor)).text();
      if (reply.contains("button \"" + GREETING)) {
        ok("Test page", "opened and read");
      } else {
        problem("Test page", "It opened, but read as: " + reply);
      }
    } catch (Failure failure) {
      problem("Test page", failure.text());
    }
  }

  private void checkWindow() {
    BrowserSetup.find(settings.with(Keys.HEADED, true))
        .ifPresentOrElse(
            browser -> ok("With a window", browser.toString()),
            () ->
                absent(
                    "With a window",
                    "Only --headed needs one. "
                        + howToInstall(BrowserSetup.isFirefox(settings), " --headed")));
  }

  private void checkOtherBrowser() {
    boolean firefox = !BrowserSetup.isFirefox(settings);
    String name = firefox ? "Firefox" : "Chrome";
    BrowserSetup.programs(settings)
        .find(firefox ? Programs.FIREFOX : Programs.CHROME, false)
        .ifPresentOrElse(
            browser -> ok(name, browser.toString()),
            () ->
                absent(
                    name,
                    "Only a workspace that asks for it needs it. " + howToInstall(firefox, "")));
  }

  private void checkFfmpeg() {
    Ffmpeg.find(settings, terminal.environment())
        .ifPresentOrElse(
            ffmpeg -> ok("ffmpeg", ffmpeg.toString()),
            () ->
                absent(
                    "ffmpeg",
                    "Only recording a local browser needs it. Install it, or give --recording-ffmpeg."));
  }

  private void checkServer() {
    try {
      Optional<Connection> running = Connection.open(settings.get(Keys.DATA_DIR));
      if (running.isEmpty()) {
        absent("Server", "None is running. A tool command or `bridle serve` starts one.");
        return;
      }
      try (Connection connection = running.get()) {
        ok("Server", connection.server().url() + ", process " + connection.server().pid());
      }
    } catch (Failure | IOException e) {
      problem("Server", String.valueOf(e.getMessage()));
    }
  }

  private static String howToInstall(boolean firefox, String flag) {
    return Checkout.file("scripts/install-browser")
            .map(installer -> "Run " + installer + (firefox ? " --firefox" : flag))
            .orElse(firefox ? "Install Firefox" : "Install Chromium or Chrome")
        + ", or give --browser-path.";
  }

  private void ok(String subject, String finding) {
    line("ok", subject, finding);
  }

  private void absent(String subject, String advice) {
    line("-", subject, advice);
  }

  private void problem(String subject, String advice) {
    healthy = false;
    line("PROBLEM", subject, advice);
  }

  private void line(String verdict, String subject, String text) {
    terminal.print("%-8s%-16s%s".formatted(verdict, subject, text));
  }
}
