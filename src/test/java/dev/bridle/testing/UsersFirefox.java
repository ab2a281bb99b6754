package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.browser.driver.Connection;
import dev.bridle.browser.extension.AddOn;
import dev.bridle.browser.extension.Pairing;
import dev.bridle.browser.local.FirefoxFinder;
import dev.bridle.browser.local.FirefoxPreferences;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Firefox as its user has it, in a throwaway profile, with the real extension loaded from the
 * folder that {@code bridle extension} writes. WebDriver BiDi plays the user, and only the user.
 */
public final class UsersFirefox implements AutoCloseable {
  private static final String ADDRESS = "5e1f0a52-0b7c-4d7e-9a55-3c0de0b1d1e5";
  private static final String ANNOUNCEMENT = "WebDriver BiDi listening on ";

  /** It ends the browser when its pipe from this JVM closes, for whatever reason. */
  private static final String WATCHED =
      "\"$0\" \"$@\" </dev/null >/dev/null & read -r _; kill -s KILL $!";

  /** What Bridle's own Firefox has, and a user's does not. */
  private static final String UNUSUAL =
      "dom\\.(min_background|timeout).*|layout\\.testing.*|fission.*|browser\\.sessionhistory.*";

  private static UsersFirefox shared;

  private final Path folder = Scratch.create();
  private final Path data = folder.resolve("data");
  private final int port = freePort();
  private final Process process;
  private final Connection connection;
  private String addOn;

  /** One that slows hidden tabs and blocks popups, as every user's does. */
  public UsersFirefox() {
    this(false);
  }

  /** With {@code allInFront}, every tab runs as the one that the user looks at does. */
  public UsersFirefox(boolean allInFront) {
    this(allInFront, Json.object());
  }

  /** {@code chosen} are preferences that its user has set. */
  public UsersFirefox(boolean allInFront, ObjectNode chosen) {
    try {
      process = start(allInFront, chosen);
      var output = new BufferedReader(new InputStreamReader(process.getErrorStream(), UTF_8));
      String address =
          output.lines().filter(line -> line.startsWith(ANNOUNCEMENT)).findFirst().orElseThrow();
      Thread.ofPlatform().daemon().start(() -> output.lines().forEach(_ -> {}));
      URI socket = URI.create(address.substring(ANNOUNCEMENT.length()).strip() + "/session");
      connection = new Connection(WebSocketChannel.open(socket, Map.of(), () -> {}, patience()));
      connection.start(() -> {});
      ask(
          "session.new",
          "capabilities",
          Map.of("alwaysMatch", Map.of("unhandledPromptBehavior", "ignore")));
      AddOn.built()
          .writeFolder(
              folder.resolve("extension"), Pairing.make(Files.createDirectory(data)), port);
      install();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** One for the whole run. It takes one server at a time, so close yours. */
  public static synchronized UsersFirefox shared() {
    if (shared == null) {
      shared = new UsersFirefox();
      Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
    }
    return shared;
  }

  /** For a server that this browser's extension is paired with. */
  public Settings settings() {
    return Settings.defaults()
        .with(Keys.DATA_DIR, data)
        .with(Keys.BROWSER, ExtensionKeys.ATTACHED)
        .with(ExtensionKeys.PORT, port);
  }

  /** Opens a tab in front, and gives a handle for it. */
  public String openTab(String url) {
    return open(url, false);
  }

  private String open(String url, boolean behind) {
    String tab =
        ask("browsingContext.create", "type", "tab", "background", true).path("context").asString();
    ask("browsingContext.navigate", "context", tab, "url", url, "wait", "complete");
    if (!behind) {
      ask("browsingContext.activate", "context", tab);
    }
    return tab;
  }

  public void closeTab(String tab) {
    ask("browsingContext.close", "context", tab);
  }

  /** Closes every tab whose address starts so, whoever opened it. */
  public void closeTabs(String start) {
    tabs()
        .filter(tab -> tab.path("url").asString().startsWith(start))
        .forEach(tab ->
            patience()
                .finishes(
                    connection.send(
                        "",
                        "browsingContext.close",
                        Agent.arguments("context", tab.path("context").asString()))));
  }

  /** The addresses of all tabs. */
  public List<String> urls() {
    return tabs().map(tab -> tab.path("url").asString()).toList();
  }

  /** The address of the tab in front. */
  public String activeUrl() {
    return inExtension("browser.tabs.query({active: true}).then(([tab]) => tab.url)").asString();
  }

  /** The names of the containers that are Bridle's. */
  public List<String> containers() {
    return inExtension("browser.contextualIdentities.query({})").findValuesAsString("name").stream()
        .filter(name -> name.startsWith("Bridle"))
        .toList();
  }

  /** Gives a container another name, as its user can. */
  public void renameContainer(String name, String other) {
    inExtension(
        "browser.contextualIdentities.query({name: %s}).then(([it]) => browser.contextualIdentities.update(it.cookieStoreId, {name: %s}))"
            .formatted(Json.quote(name), Json.quote(other)));
  }

  /** What the toolbar button shows over the tab with this address. */
  public String badgeOn(String url) {
    return inExtension(
            "browser.tabs.query({}).then((all) => browser.browserAction.getBadgeText({tabId: all.find((tab) => tab.url === %s).id}))"
                .formatted(Json.quote(url)))
        .asString();
  }

  /** Removes the add-on, which loses its storage and permissions, and loads it again. */
  public void reinstall() {
    ask("webExtension.uninstall", "extension", addOn);
    install();
  }

  public void setAutomation(boolean on) {
    set("#automation", "$.checked", on);
  }

  public void setContainers(boolean on) {
    set("#containers", "$.checked", on);
  }

  public void setStopped(boolean stopped) {
    set("#stop", "document.body.dataset.state === 'stopped'", stopped);
  }

  /** Types a code into the options page. */
  public void pair(String code) {
    onPage(
        "options.html",
        false,
        tab -> {
          evaluate(tab, "document.getElementById('code').value = " + Json.quote(code));
          click(tab, "#pair");
          return evaluate(tab, "document.getElementById('paired').textContent");
        });
  }

  /** All that the popup says. */
  public String popupText() {
    return onPage("popup.html", true, tab -> evaluate(tab, "document.body.innerText")).asString();
  }

  /** A picture of one of the extension's pages. */
  public byte[] picture(String page) {
    return Base64.getDecoder()
        .decode(
            onPage(page, false, tab -> ask("browsingContext.captureScreenshot", "context", tab))
                .path("data")
                .asString());
  }

  /** A real click, on the first element that matches. */
  public void click(String tab, String selector) {
    JsonNode box =
        evaluate(
            tab,
            "(($) => ($.scrollIntoView({block: 'center'}), $.getBoundingClientRect()))(document.querySelector(%s))"
                .formatted(Json.quote(selector)));
    Map<String, Object> move =
        Map.of(
            "type",
            "pointerMove",
            "x",
            box.path("x").asDouble() + 5,
            "y",
            box.path("y").asDouble() + 5);
    List<Object> actions =
        List.of(
            move,
            Map.of("type", "pointerDown", "button", 0),
            Map.of("type", "pointerUp", "button", 0));
    ask(
        "input.performActions",
        "context",
        tab,
        "actions",
        List.of(Map.of("type", "pointer", "id", "mouse", "actions", actions)));
  }

  /** Answers the browser's own dialog. Fails if there is none. */
  public void acceptDialog(String tab) {
    ask("browsingContext.handleUserPrompt", "context", tab, "accept", true);
  }

  @Override
  public void close() {
    List<ProcessHandle> family = process.descendants().toList();
    connection.close();
    family.forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
    Eventually.holds(() -> family.stream().noneMatch(each -> each.info().command().isPresent()));
    Scratch.delete(folder);
  }

  private Process start(boolean allInFront, ObjectNode chosen) throws IOException {
    ObjectNode preferences = FirefoxPreferences.of(false, List.of());
    if (!allInFront) {
      preferences.remove(
          preferences.propertyNames().stream().filter(name -> name.matches(UNUSUAL)).toList());
      preferences.put("dom.disable_open_during_load", true);
      preferences.put("focusmanager.testmode", false);
    }
    preferences.put("extensions.webextOptionalPermissionPrompts", false);
    preferences
        .put("browser.download.folderList", 2)
        .put("browser.download.dir", folder.toString());
    String id = Json.parse(Resources.text("extension/manifest.json")).findValue("id").asString();
    preferences.put("extensions.webextensions.uuids", Json.text(Json.object().put(id, ADDRESS)));
    preferences.put("extensions.webextensions.keepUuidOnUninstall", true);
    preferences.setAll(chosen);
    Path profile = Files.createDirectory(folder.resolve("profile"));
    Files.writeString(profile.resolve("user.js"), FirefoxPreferences.text(preferences));
    Path application = Files.createDirectory(folder.resolve("application"));
    Files.createFile(application.resolve("Crash Reports"));
    Path program =
        FirefoxFinder.find()
            .orElseThrow(() -> new AssertionError("No Firefox is installed. Run ./check."));
    var builder =
        new ProcessBuilder(
            "/bin/sh",
            "-c",
            WATCHED,
            program.toString(),
            "--headless",
            "--no-remote",
            "--remote-debugging-port=0",
            "--profile",
            profile.toString(),
            "about:blank");
    builder
        .environment()
        .putAll(
            Map.of(
                "MOZ_CRASHREPORTER_DISABLE", "1",
                "MOZ_APP_DATA", application.toString(),
                "MOZ_REMOTE_SETTINGS_DEVTOOLS", "1",
                "TMPDIR", folder.toString(),
                // WebDriver needs it to open an extension's pages.
                "MOZ_REMOTE_ALLOW_SYSTEM_ACCESS", "1"));
    return builder.start();
  }

  private void install() {
    Map<String, String> source =
        Map.of("type", "path", "path", folder.resolve("extension").toString());
    addOn = ask("webExtension.install", "extensionData", source).path("extension").asString();
    setAutomation(true);
    setContainers(true);
  }

  private void set(String selector, String state, boolean wanted) {
    String question =
        "(($) => %s)(document.querySelector(%s))".formatted(state, Json.quote(selector));
    onPage(
        "options.html",
        false,
        tab -> {
          if (evaluate(tab, question).asBoolean() != wanted) {
            evaluate(
                tab,
                "void (window.changed = new Promise((done) => [browser.permissions.onAdded, browser.permissions.onRemoved, browser.storage.onChanged].forEach((each) => each.addListener(() => done(1)))))");
            click(tab, selector);
            evaluate(tab, "changed");
          }
          return Json.object();
        });
  }

  private JsonNode inExtension(String expression) {
    return onPage("popup.html", true, tab -> evaluate(tab, expression));
  }

  /** Opens one of the extension's pages for a moment, once it shows the status. */
  private JsonNode onPage(String page, boolean behind, Function<String, JsonNode> use) {
    String tab = open("moz-extension://" + ADDRESS + "/" + page, behind);
    try {
      assertThat(Eventually.holds(() -> evaluate(tab, "!!document.body.dataset.state").asBoolean()))
          .as("the extension's background page answers")
          .isTrue();
      return use.apply(tab);
    } finally {
      closeTab(tab);
    }
  }

  private Stream<JsonNode> tabs() {
    return ask("browsingContext.getTree", "maxDepth", 0).path("contexts").valueStream();
  }

  private JsonNode evaluate(String tab, String expression) {
    JsonNode answer =
        ask(
            "script.evaluate",
            "expression",
            "(async () => JSON.stringify((await (" + expression + ")) ?? null))()",
            "target",
            Map.of("context", tab),
            "awaitPromise",
            true);
    assertThat(answer.has("exceptionDetails")).as("%s", answer).isFalse();
    return Json.parse(answer.path("result").path("value").asString());
  }

  private JsonNode ask(String method, Object... parameters) {
    return patience().await(connection.send("", method, Agent.arguments(parameters)), method);
  }

  private static Deadline patience() {
    return Deadline.in(Duration.ofMinutes(2));
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
