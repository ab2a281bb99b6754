package dev.bridle.browser.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.browser.ContextOptions;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** The preferences of a Firefox profile, from the resources under {@code firefox}. */
public final class FirefoxPreferences {
  private static final int BY_SCRIPT = 2;

  private FirefoxPreferences() {}

  /** The files for the options that Firefox takes only for a whole process. */
  public static List<String> filesFor(ContextOptions options) {
    List<String> files = new ArrayList<>();
    if (options.isSealed()) {
      files.add("sealed");
    } else if (options.network().proxy() != null) {
      files.add("proxied");
    }
    if (options.screen().touch()) {
      files.add("touch");
    }
    if (options.persona().colorScheme() != null) {
      files.add(options.persona().colorScheme());
    }
    return files;
  }

  /** {@code files} are from {@link #filesFor}. */
  public static ObjectNode of(boolean headed, List<String> files) {
    ObjectNode preferences = Json.object();
    read("always", preferences);
    if (!headed) {
      read("headless", preferences);
    }
    files.forEach(file -> read(file, preferences));
    return preferences;
  }

  /** For a proxy that is a dead end. A context's own would let a redirect go direct. */
  public static ObjectNode confining(ContextOptions.Proxy deadEnd) {
    String origins = deadEnd.bypass().stream().map(Json::quote).toList().toString();
    String script =
        Resources.text("firefox/only-these.pac")
            .replace("DEAD_END", URI.create(deadEnd.server()).getAuthority())
            .replace("ORIGINS", origins);
    return Json.object()
        .put("network.proxy.type", BY_SCRIPT)
        .put(
            "network.proxy.autoconfig_url",
            "data:application/x-ns-proxy-autoconfig;base64,"
                + Base64.getEncoder().encodeToString(script.getBytes(UTF_8)));
  }

  /** As a profile's {@code user.js} has them. */
  public static String text(ObjectNode preferences) {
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
