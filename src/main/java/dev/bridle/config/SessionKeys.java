package dev.bridle.config;

import java.util.List;
import java.util.Map;

/** What the workspace toolset's open_session takes when neither its caller nor the client says. */
public final class SessionKeys {
  static final Section SECTION = new Section();

  public static final Setting<String> BROWSER =
      SECTION.declare(
          "session.browser",
          Types.choice(
              "chrome or firefox", List.of("chrome", "firefox"), Map.of("chromium", "chrome")),
          null,
          "For the workspace toolset, in place of browser.kind.");

  public static final Setting<Integer> WIDTH =
      SECTION.declare(
          "session.width",
          Types.integer(100, 10_000),
          null,
          "For the workspace toolset, in place of browser.width.");

  public static final Setting<Integer> HEIGHT =
      SECTION.declare(
          "session.height",
          Types.integer(100, 10_000),
          null,
          "For the workspace toolset, in place of browser.height.");

  public static final Setting<Integer> PAGE_LOAD_TIMEOUT =
      SECTION.declare(
          "session.page_load_timeout",
          Types.integer(1, 3600),
          null,
          "For the workspace toolset: the seconds that a page has to load.");

  public static final Setting<Integer> SCRIPT_TIMEOUT =
      SECTION.declare(
          "session.script_timeout",
          Types.integer(1, 3600),
          null,
          "For the workspace toolset: the seconds that a script has to return.");

  private SessionKeys() {}
}
