package dev.bridle.config;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings of {@code --toolset zen}, and the variables that mcp-zen's users have set. */
public final class ZenKeys {
  public static final String TOOLSET = "zen";

  private static final int USUAL_PORT = 8791;
  private static final int MOST_KIB = 256;
  private static final Pattern ASSIGNMENT =
      Pattern.compile(
          "\\s*(?:export\\s+)?(\\w+)\\s*=\\s*(?:\"([^\"]*)\"|'([^']*)'|(.*?))\\s*(?:(?<=[\\s\"'=])#.*)?");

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
    Map<String, String> saved = Files.isRegularFile(file) ? read(file) : Map.of();
    List<Given> given = new ArrayList<>();
    variables()
        .forEach((name, setting) -> {
          String set = environment.getOrDefault(name, "");
          String text = set.isEmpty() ? saved.getOrDefault(name, "") : set;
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

  /** Such a file serves other programs too, so a line that is not understood is passed over. */
  private static Map<String, String> read(Path file) {
    Map<String, String> values = new HashMap<>();
    new TextFile(file, "file", "Correct it, or start in another directory.")
        .read(MOST_KIB)
        .lines()
        .filter(line -> line.length() < 5000)
        .map(ASSIGNMENT::matcher)
        .filter(Matcher::matches)
        .forEach(line ->
            values.put(
                line.group(1).toUpperCase(Locale.ROOT),
                Stream.of(line.group(2), line.group(3), line.group(4))
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining())));
    return values;
  }
}
