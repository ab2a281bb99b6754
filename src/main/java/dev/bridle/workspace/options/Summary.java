package dev.bridle.workspace.options;

import dev.bridle.base.Json;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.Type;
import java.util.Map;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The options that someone has set, with no login and no header's value. */
final class Summary {
  private Summary() {}

  static ObjectNode of(Settings settings) {
    ObjectNode shown = Json.object();
    for (Option option : Option.ALL) {
      Setting<?> setting = option.setting();
      if (option.isArgument() || settings.source(setting).isEmpty()) {
        continue;
      }
      if (settings.get(setting) instanceof Boolean on) {
        shown.put(option.name(), on);
      } else if (!setting.type().hasParts() && !setting.is(Type.Kind.SECRET)) {
        shown.put(option.name(), settings.text(setting).orElse(""));
      }
    }
    add(
        shown,
        settings,
        OptionKeys.GEOLOCATION,
        place -> place.get("latitude") + "," + place.get("longitude"));
    add(shown, settings, OptionKeys.HEADERS, headers -> String.join(",", headers.keySet()));
    add(
        shown,
        settings,
        OptionKeys.CREDENTIALS,
        login -> "for " + login.getOrDefault("origin", "any site"));
    add(shown, settings, OptionKeys.PROXY, Summary::proxy);
    return shown;
  }

  private static String proxy(Map<String, String> parts) {
    return parts.get("server")
        + (parts.containsKey("username") || parts.containsKey("password") ? " with a login" : "")
        + (parts.containsKey("bypass") ? ", except " + parts.get("bypass") : "");
  }

  private static void add(
      ObjectNode shown,
      Settings settings,
      Setting<Map<String, String>> setting,
      Function<Map<String, String>, String> words) {
    settings
        .find(setting)
        .filter(parts -> !parts.isEmpty())
        .ifPresent(parts -> shown.put(Option.nameOf(setting), words.apply(parts)));
  }
}
