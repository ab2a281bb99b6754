package dev.bridle.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The settings of {@code --toolset zen}, and the variables that mcp-zen's users have set. */
public final class ZenKeys {
  public static final String TOOLSET = "zen";

  private static final int USUAL_PORT = 8791;

  static final Section SECTION = new Section();

  public static final Setting<Path> SCREENSHOT_DIR =
      SECTION.declare(
          "zen.screenshot_dir",
          Types.PATH,
          Path.of("screenshots"),
          "Where the zen toolset saves screenshots, on the server's disk.");

  private ZenKeys() {}

  /**
   * The settings with this toolset's defaults, and with its variables from the environment or from
   * {@code .env} in {@code directory}. A flag, or a variable of Bridle's own, beats those.
   */
  public static Settings load(List<Given> flags, Map<String, String> environment, Path directory) {
    Path file = directory.resolve(".env");
    Map<String, String> saved = Files.isRegularFile(file) ? DotEnv.read(file) : Map.of();
    List<Given> given = new ArrayList<>();
    variables()
        .forEach((name, setting) -> {
          String set = environment.getOrDefault(name, "");
          String text = set.isEmpty() ? saved.getOrDefault(name, "") : set;
          if (set.isEmpty() && text.contains("\uFFFD")) {
            throw new InvalidSetting(
                name + " in " + file + " is neither UTF-8 nor UTF-16.", "Save it as UTF-8.");
          }
          if (!text.isEmpty()
              && setting.variables().stream()
                  .allMatch(own -> environment.getOrDefault(own, "").isEmpty())) {
            given.add(
                new Given(
                    setting,
                    text,
                    set.isEmpty() ? name + " in " + file : "the variable " + name,
                    directory));
          }
        });
    given.addAll(flags);
    Settings settings = Settings.load(given, environment);
    if (settings.source(Keys.PORT).isEmpty()) {
      settings = settings.with(Keys.PORT, USUAL_PORT);
    }
    boolean chosen =
        Stream.<Setting<?>>of(Keys.BROWSER, Keys.BROWSER_PATH, GridKeys.URL)
            .map(settings::source)
            .anyMatch(Optional::isPresent);
    return chosen ? settings : settings.with(Keys.BROWSER, ExtensionKeys.ATTACHED);
  }

  /**
   * What a person should know as the server starts. A generic variable may be another program's.
   */
  public static List<String> notes(Settings settings) {
    List<String> notes = new ArrayList<>();
    variables()
        .forEach((name, setting) ->
            settings
                .source(setting)
                .filter(source -> source.contains(name))
                .ifPresent(source -> notes.add(setting.key() + " is from " + source + ".")));
    if (ExtensionKeys.isAttached(settings)) {
      notes.add(
          "The extension connects to port %d. To load and pair it, run: bridle extension"
              .formatted(settings.get(ExtensionKeys.PORT)));
    }
    return notes;
  }

  private static Map<String, Setting<?>> variables() {
    return Map.of(
        "MCP_HTTP_PORT",
        Keys.PORT,
        "EXTENSION_PORT",
        ExtensionKeys.PORT,
        "MCP_SCREENSHOT_DIR",
        SCREENSHOT_DIR);
  }
}
