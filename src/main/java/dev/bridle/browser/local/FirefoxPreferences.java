package dev.bridle.browser.local;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** The preferences of a Firefox profile, from the resources under {@code firefox}. */
public final class FirefoxPreferences {
  private FirefoxPreferences() {}

  /** With {@code sealed}, pages have no way out but their context's proxy. */
  public static ObjectNode of(boolean headed, boolean sealed) {
    ObjectNode preferences = Json.object();
    read("always", preferences);
    if (!headed) {
      read("headless", preferences);
    }
    if (sealed) {
      read("sealed", preferences);
    }
    return preferences;
  }

  /** As a profile's {@code user.js} has them. */
  static String text(ObjectNode preferences) {
    return preferences
        .propertyStream()
        .map(each -> "user_pref(" + Json.quote(each.getKey()) + ", " + Json.text(each.getValue()))
        .collect(Collectors.joining(");\n", "", ");\n"));
  }

  /** Each line is a name, a space and a JSON value. */
  private static void read(String file, ObjectNode preferences) {
    Resources.text("firefox/" + file + ".prefs")
        .lines()
        .filter(line -> !line.isBlank() && !line.startsWith("#"))
        .map(line -> line.split(" ", 2))
        .forEach(parts -> preferences.set(parts[0], Json.parse(parts[1])));
  }
}
