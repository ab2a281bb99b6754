package dev.bridle.config;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The general settings. Flags, variables, help and the reference page are generated from these. */
public final class Keys {
  private static final Section SECTION = new Section();

  public static final Setting<Path> CONFIG_FILE =
      SECTION.declare("config_file", Types.PATH, null, "The YAML file of settings.");

  public static final Setting<Path> DATA_DIR =
      SECTION.declare(
          "data.dir",
          Types.PATH,
          Platform.dataDirectory(System.getenv()),
          "Where Bridle keeps saved files, its log and the running server's address.");

  public static final Setting<String> LOG_LEVEL =
      SECTION.declare(
          "log_level",
          Types.choice(
              "off, error, warn, info or debug",
              List.of("off", "error", "warn", "info", "debug"),
              Map.of("warning", "warn", "critical", "error")),
          "info",
          "How much goes to standard error.");

  public static final Setting<String> BROWSER =
      SECTION.declare(
          "browser.kind",
          "browser",
          Types.choice(
              "chrome, chromium, firefox or attached",
              List.of("chrome", "firefox", ExtensionKeys.ATTACHED),
              Map.of("chromium", "chrome")),
          "chrome",
          "Which browser to drive. attached is the Firefox or Zen that has Bridle's extension.");

  public static final Setting<Path> BROWSER_PATH =
      SECTION.declare(
          "browser.path",
          Types.PATH,
          null,
          "The executable for the browser that its name tells of, or else for browser.kind."
              + " Without it, Bridle looks on PATH and in the usual places.");

  public static final Setting<Boolean> HEADED =
      SECTION.declare(
          "browser.headed", "headed", Types.SWITCH, false, "Show the browser's window.");

  public static final Setting<Integer> WIDTH =
      SECTION.declare(
          "browser.width", Types.integer(100, 10_000), 1280, "The page's width, in pixels.");

  public static final Setting<Integer> HEIGHT =
      SECTION.declare(
          "browser.height", Types.integer(100, 10_000), 720, "The page's height, in pixels.");

  public static final Setting<Duration> IDLE =
      SECTION.declare(
          "browser.idle",
          Types.duration(ofMillis(100), ofDays(30)),
          ofMinutes(30),
          "A workspace's browser closes after this long unused.");

  public static final Setting<Boolean> SPARE =
      SECTION.declare(
          "browser.spare", Types.SWITCH, true, "Keep a warm context ready for the next workspace.");

  public static final Setting<Duration> TIMEOUT =
      SECTION.declare(
          "action.timeout",
          Types.duration(ofMillis(100), ofMinutes(10)),
          ofSeconds(10),
          "An action's deadline, where the call gives no timeout_ms.");

  public static final Setting<Duration> NAVIGATION_TIMEOUT =
      SECTION.declare(
          "action.navigation_timeout",
          Types.duration(ofMillis(100), ofMinutes(10)),
          ofSeconds(30),
          "The deadline of navigate, where the call gives no timeout_ms.");

  public static final Setting<Duration> SETTLE_CAP =
      SECTION.declare(
          "settle.cap",
          Types.duration(ZERO, ofMinutes(1)),
          ofSeconds(3),
          "The longest that an action waits for the page to settle before it replies.");

  public static final Setting<Duration> SETTLE_TIMER =
      SECTION.declare(
          "settle.timer",
          Types.duration(ZERO, ofMinutes(1)),
          ofSeconds(1),
          "Timers shorter than this that an action started are awaited.");

  public static final Setting<Integer> MAX_TOKENS =
      SECTION.declare(
          "reply.max_tokens",
          Types.integer(200, 100_000),
          2000,
          "A reply's budget, where the call gives no max_tokens.");

  public static final Setting<Boolean> ALLOW_LOCAL_PAGES =
      SECTION.declare(
          "policy.allow_local_pages",
          Types.SWITCH,
          false,
          "Let the owner, but no key, open file: and browser-internal pages, and so read this machine's files.");

  public static final Setting<Integer> MAX_WORKSPACES =
      SECTION.declare(
          "limits.workspaces",
          Types.integer(1, 10_000),
          100,
          "The most workspaces that may have a browser open at once.");

  public static final Setting<Integer> MAX_TABS =
      SECTION.declare("limits.tabs", Types.integer(1, 1000), 50, "The most tabs in one workspace.");

  public static final Setting<String> TOOLSET =
      SECTION.declare(
          "toolset",
          Types.choice(
              "bridle, workspace, locked, zen or authoring",
              List.of("bridle", "workspace", "locked", ZenKeys.TOOLSET, "authoring"),
              Map.of()),
          "bridle",
          "The vocabulary of tools to serve.");

  public static final Setting<String> TRANSPORT =
      SECTION.declare(
          "transport",
          Types.choice("http or stdio", List.of("http", "stdio"), Map.of()),
          "http",
          "With stdio, bridle serve does what bridle mcp does.");

  public static final Setting<Boolean> IN_IMAGE =
      SECTION.declare(
          "in_image",
          Types.SWITCH,
          false,
          "Set by Bridle's image: read the plain variables, listen on 0.0.0.0 and keep data in /data, unless told otherwise.");

  public static final Setting<List<String>> TOOLS =
      SECTION.declare(
          "tools",
          Types.list("all, or names of tools", "[a-z][a-z0-9_-]*"),
          List.of(),
          "Which tools MCP lists. Without it, all but the opt-in ones.");

  public static final Setting<Boolean> SKILL =
      SECTION.declare(
          "mcp.skill",
          Types.SWITCH,
          true,
          "Serve the toolset's skill, as resources and by the Skills extension.");

  public static final Setting<String> HOST =
      SECTION.declare(
          "host",
          Types.HOST,
          "127.0.0.1",
          "The address to listen on. Any but loopback needs credentials or auth.open.");

  public static final Setting<Integer> PORT =
      SECTION.declare(
          "port", Types.integer(0, 65_535), 8000, "The port to listen on; 0 picks a free one.");

  /** Empty, or with a slash at its start and none at its end. */
  public static final Setting<String> ROUTE_PREFIX =
      SECTION.declare(
          "route_prefix",
          WebTypes.PREFIX,
          "",
          "Starts every HTTP path. The probes stay at the root too.");

  public static final Setting<List<String>> ALLOWED_HOSTS =
      SECTION.declare(
          "allowed_hosts",
          Types.list("host names", "(https?://)?[a-z0-9._:\\[\\]-]+"),
          List.of(),
          "Names, besides loopback's, that a request's Host and Origin may carry.");

  public static final Setting<String> AUTH_TOKEN =
      SECTION.declare("auth.token", Types.TOKEN, null, "The owner's bearer token, for HTTP.");

  public static final Setting<Boolean> AUTH_OPEN =
      SECTION.declare(
          "auth.open",
          Types.SWITCH,
          false,
          "Listen beyond loopback with no credentials: whoever reaches the port drives the browser.");

  public static final Setting<Duration> SERVER_IDLE =
      SECTION.declare(
          "server.idle",
          Types.duration(ofMillis(100), ofDays(30)),
          null,
          "The server ends after this long without a call. One that a tool command starts has 1h.");

  public static final Setting<Duration> SERVER_DRAIN =
      SECTION.declare(
          "server.drain",
          Types.duration(ZERO, ofMinutes(10)),
          ofSeconds(5),
          "When told to stop, a server gives its running calls this long to finish.");

  private static final List<Setting<?>> ALL =
      Stream.of(
              SECTION,
              OptionKeys.SECTION,
              StoreKeys.SECTION,
              LoginKeys.SECTION,
              CaptureKeys.SECTION,
              FileKeys.SECTION,
              RecordingKeys.SECTION,
              HandoffKeys.SECTION,
              EncryptionKeys.SECTION,
              RedisKeys.SECTION,
              AuthKeys.SECTION,
              ConsoleKeys.SECTION,
              LockedKeys.SECTION,
              ZenKeys.SECTION,
              SessionKeys.SECTION,
              ProfileKeys.SECTION,
              GridKeys.SECTION,
              ExtensionKeys.SECTION,
              NetworkKeys.SECTION,
              SecretKeys.SECTION,
              ModelKeys.SECTION,
              PolicyKeys.SECTION,
              FlowKeys.SECTION)
          .<Setting<?>>flatMap(section -> section.settings().stream())
          .toList();

  private Keys() {}

  /** These, and then those of each topic that has a class of its own. */
  public static List<Setting<?>> all() {
    return ALL;
  }
}
