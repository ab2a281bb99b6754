package dev.bridle.server.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Linker;
import dev.bridle.base.Resources;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** The console's scripts and styles, each put together from the jar when it is first asked for. */
final class Assets {
  private static final String PREACT = "/META-INF/resources/webjars/preact/10.28.0/";

  /** Under {@code console/styles}, in the order in which they apply. */
  private static final List<String> STYLES =
      List.of("theme", "controls", "layout", "views", "live");

  private static final Map<String, Asset> MADE = new ConcurrentHashMap<>();

  record Asset(String type, String text) {
    String tag() {
      return "\"%x-%x\"".formatted(text.length(), text.hashCode());
    }
  }

  private Assets() {}

  static Optional<Asset> find(String name) {
    boolean exists =
        name.equals("style.css")
            || name.equals("icon.svg")
            || (name.matches("[a-z]+\\.js")
                && Assets.class.getResource("/dev/bridle/js/console/pages/" + name) != null);
    return exists ? Optional.of(MADE.computeIfAbsent(name, Assets::make)) : Optional.empty();
  }

  /** A page with all that it needs inside, since a chat's frame can fetch nothing. */
  static String app() {
    return Resources.text("console/app.html").formatted(style(), script("app.js"));
  }

  private static String style() {
    return STYLES.stream()
        .map(name -> Resources.text("console/styles/" + name + ".css"))
        .collect(Collectors.joining("\n"));
  }

  /** Preact, and then the page's module with all that it imports. */
  private static String script(String file) {
    return String.join(
        "\n",
        "/*! Preact. " + library("LICENSE") + "*/",
        library("dist/preact.umd.js"),
        library("hooks/dist/hooks.umd.js"),
        Linker.link("console/pages/" + file));
  }

  private static Asset make(String name) {
    return switch (name) {
      case "style.css" -> new Asset("text/css", style());
      case "icon.svg" -> new Asset("image/svg+xml", Resources.text("console/icon.svg"));
      default -> new Asset("text/javascript", script(name));
    };
  }

  private static String library(String path) {
    try (InputStream in = Assets.class.getResourceAsStream(PREACT + path)) {
      if (in == null) {
        throw new IllegalStateException("The build lacks " + PREACT + path);
      }
      return new String(in.readAllBytes(), UTF_8).replaceFirst("//# sourceMappingURL=.*", "");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
