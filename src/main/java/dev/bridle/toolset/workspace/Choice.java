package dev.bridle.toolset.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Json;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.SessionKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.SettingArguments;
import dev.bridle.config.Settings;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Locale;
import tools.jackson.databind.node.ObjectNode;

/** What open_session chooses by the cascade of defaults, and the names under which it may come. */
enum Choice {
  BROWSER("x-browser", SessionKeys.BROWSER),
  WIDTH("x-window-width", SessionKeys.WIDTH),
  HEIGHT("x-window-height", SessionKeys.HEIGHT),
  PAGE_LOAD_TIMEOUT("x-page-load-timeout", SessionKeys.PAGE_LOAD_TIMEOUT),
  SCRIPT_TIMEOUT("x-script-timeout", SessionKeys.SCRIPT_TIMEOUT);

  private final String header;

  @SuppressWarnings("ImmutableEnumChecker") // A constant.
  private final Setting<?> setting;

  Choice(String header, Setting<?> setting) {
    this.header = header;
    this.setting = setting;
  }

  static ObjectNode ofServer(Settings settings) {
    ObjectNode chosen = Json.object();
    for (Choice choice : values()) {
      settings.find(choice.setting).ifPresent(value -> choice.put(value, chosen));
    }
    return chosen;
  }

  /** A header beats the query, and one that is not valid is passed over. */
  static ObjectNode ofClient(Caller caller) {
    ObjectNode chosen = Json.object();
    for (Choice choice : values()) {
      for (String hint : List.of("?" + choice.key(), choice.header)) {
        String text = caller.hints().getOrDefault(hint, "");
        try {
          if (!text.isBlank()) {
            choice.put(SettingArguments.read(choice.setting, hint, text), chosen);
          }
        } catch (InvalidSetting e) {
          System.getLogger("workspace")
              .log(Level.WARNING, "Skipped a client's default: " + e.message());
        }
      }
    }
    return chosen;
  }

  private String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  private void put(Object value, ObjectNode chosen) {
    if (value instanceof Integer number) {
      chosen.put(key(), number);
    } else {
      chosen.put(key(), value.toString());
    }
  }
}
