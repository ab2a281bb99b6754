package dev.bridle.config;

import dev.bridle.base.Json;
import dev.bridle.config.Type.Kind;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Browsers that Bridle does not start itself. */
public final class GridKeys {
  static final Section SECTION = new Section();

  public static final Setting<Endpoint> URL =
      SECTION.declare(
          "grid.url",
          new Type<>(
              Kind.SECRET,
              "URL",
              "an address such as http://user:password@host:4444/prefix",
              List.of(),
              (text, _) -> readGrid(text),
              Endpoint::written),
          null,
          "The Selenium Grid that browsers come from. Without it, they run on this machine.");

  public static final Setting<Duration> WAIT =
      SECTION.declare(
          "grid.wait",
          Types.duration(Duration.ZERO, Duration.ofMinutes(10)),
          Duration.ZERO,
          "How long to wait in the queue of a Grid that has no free slot, within the call's deadline.");

  public static final Setting<String> CAPABILITIES =
      SECTION.declare(
          "grid.capabilities",
          new Type<>(
              Kind.SECRET,
              Type.JSON,
              "a JSON object, such as {\"platformName\": \"linux\"}",
              List.of(),
              (text, _) -> readObject(text),
              text -> text),
          null,
          "WebDriver capabilities to merge into Bridle's own.");

  public static final Setting<String> NODE =
      SECTION.declare(
          "grid.node",
          new Type<>(
              Kind.PLAIN,
              "NAME",
              "up to 64 letters, digits, dots, dashes and underscores",
              List.of(),
              (text, _) -> Optional.of(text).filter(name -> name.matches("[A-Za-z0-9._-]{1,64}")),
              name -> name),
          null,
          "Take browsers only from the node whose stereotypes have this as bridle:node.");

  public static final Setting<Endpoint> ATTACH =
      SECTION.declare(
          "cdp.url",
          new Type<>(
              Kind.SECRET,
              "URL",
              "a port, or an http or ws address such as http://127.0.0.1:9222",
              List.of(),
              (text, _) ->
                  Endpoint.parse(
                      text.matches("[0-9]+") ? "127.0.0.1:" + text : text,
                      List.of("http", "https", "ws", "wss")),
              Endpoint::written),
          null,
          "The debugging address of a running Chromium to work in, with its logins.");

  private GridKeys() {}

  /** Whether browsers come from elsewhere, so that none need be installed here. */
  public static boolean isRemote(Settings settings) {
    boolean grid = settings.find(URL).isPresent();
    boolean attached = settings.find(ATTACH).isPresent();
    if (grid && attached) {
      throw new InvalidSetting(
          "grid.url (from %s) and cdp.url (from %s) both say where browsers come from."
              .formatted(settings.source(URL).orElseThrow(), settings.source(ATTACH).orElseThrow()),
          "Keep one.");
    }
    if ((grid || attached) && ExtensionKeys.isAttached(settings)) {
      throw new InvalidSetting(
          "%s and --browser attached both say where browsers come from."
              .formatted((grid ? URL : ATTACH).key()),
          "Keep one.");
    }
    return grid || attached || ExtensionKeys.isAttached(settings);
  }

  /** The address of the Grid's console, or of its status, is taken for that of the Grid. */
  private static Optional<Endpoint> readGrid(String text) {
    return Endpoint.parse(
            text.replaceFirst("(?<!/)/(ui|status)/?(#.*)?$", ""), List.of("http", "https"))
        .filter(grid -> grid.address().getRawQuery() == null);
  }

  private static Optional<String> readObject(String text) {
    try {
      return Optional.of(Json.parse(text)).filter(JsonNode::isObject).map(Json::text);
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }
}
