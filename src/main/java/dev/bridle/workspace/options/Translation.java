package dev.bridle.workspace.options;

import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.ContextOptions.Login;
import dev.bridle.browser.ContextOptions.Network;
import dev.bridle.browser.ContextOptions.Persona;
import dev.bridle.browser.ContextOptions.Position;
import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.browser.ContextOptions.Screen;
import dev.bridle.browser.Size;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** From settings to the terms of the port. */
final class Translation {
  private Translation() {}

  static BrowserOptions of(Settings settings) {
    var screen =
        new Screen(
            new Size(settings.get(Keys.WIDTH), settings.get(Keys.HEIGHT)),
            settings.get(OptionKeys.SCALE),
            settings.get(OptionKeys.MOBILE),
            settings.get(OptionKeys.TOUCH));
    return new BrowserOptions(
            settings.get(Keys.BROWSER),
            settings.get(Keys.HEADED),
            new ContextOptions(screen, persona(settings), network(settings)))
        .withVideo(settings.get(RecordingKeys.RECORD) ? "bridle" : null)
        .on(settings.find(GridKeys.NODE).orElse(null))
        .withPlace(
            settings.find(ExtensionKeys.CONTAINER).orElse(null),
            settings.get(ExtensionKeys.ACTIVE_TAB));
  }

  private static Persona persona(Settings settings) {
    Set<String> permissions = new HashSet<>(settings.get(OptionKeys.PERMISSIONS));
    Map<String, String> place = parts(settings, OptionKeys.GEOLOCATION);
    Position position = null;
    if (!place.isEmpty()) {
      permissions.add("geolocation");
      position =
          new Position(
              number(place, "latitude"), number(place, "longitude"), number(place, "accuracy"));
    }
    return new Persona(
        settings.find(OptionKeys.USER_AGENT).orElse(null),
        settings.find(OptionKeys.LOCALE).orElse(null),
        settings.find(OptionKeys.TIME_ZONE).orElse(null),
        settings.find(OptionKeys.COLOR_SCHEME).orElse(null),
        position,
        Set.copyOf(permissions));
  }

  private static Network network(Settings settings) {
    return new Network(
        parts(settings, OptionKeys.HEADERS),
        login(parts(settings, OptionKeys.CREDENTIALS)),
        proxy(parts(settings, OptionKeys.PROXY)),
        settings.get(OptionKeys.IGNORE_CERTIFICATE_ERRORS),
        settings.get(OptionKeys.BLOCK_IMAGES),
        settings.get(OptionKeys.BLOCK_MEDIA));
  }

  private static @Nullable Proxy proxy(Map<String, String> parts) {
    String server = parts.get("server");
    String bypass = parts.get("bypass");
    return server == null
        ? null
        : new Proxy(
            server,
            login(parts),
            bypass == null ? List.of() : List.of(bypass.split(",", -1)),
            false);
  }

  private static @Nullable Login login(Map<String, String> parts) {
    return parts.containsKey("username") || parts.containsKey("password")
        ? new Login(
            parts.getOrDefault("username", ""),
            parts.getOrDefault("password", ""),
            parts.get("origin"))
        : null;
  }

  private static Map<String, String> parts(
      Settings settings, Setting<Map<String, String>> setting) {
    return settings.find(setting).orElse(Map.of());
  }

  private static double number(Map<String, String> parts, String name) {
    return Double.parseDouble(parts.getOrDefault(name, "0"));
  }
}
