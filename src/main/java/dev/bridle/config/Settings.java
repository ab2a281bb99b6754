package dev.bridle.config;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A checked value for every setting. Immutable. */
public final class Settings {
  private record Entry(Object value, @Nullable String source) {}

  private final Map<String, Entry> entries;

  private Settings(Map<String, Entry> entries) {
    this.entries = entries;
  }

  public static Settings defaults() {
    return new Settings(Map.of());
  }

  /**
   * The defaults, overlaid with the YAML file, then the environment, then the flags.
   *
   * @throws InvalidSetting for any bad value, even one that a later source overrides
   */
  public static Settings load(List<Given> flags, Map<String, String> environment) {
    List<Given> variables = Environment.read(environment);
    List<Given> given = withFile(variables, flags, environment);
    if (PlainVariables.areRead(defaults().withOnly(given, Keys.TOOLSET, Keys.IN_IMAGE))) {
      List<Given> both = new ArrayList<>(PlainVariables.read(environment));
      both.addAll(variables);
      given = new ArrayList<>(withFile(both, flags, environment));
      given.removeIf(PlainVariables::isLeftBlank);
    }
    return defaults().withAll(given).withDeploymentDefaults();
  }

  /** All that is given, the weakest first. */
  private static List<Given> withFile(
      List<Given> variables, List<Given> flags, Map<String, String> environment) {
    List<Given> outer = Stream.concat(variables.stream(), flags.stream()).toList();
    return defaults()
        .withOnly(outer, Keys.CONFIG_FILE)
        .find(Keys.CONFIG_FILE)
        .or(() -> Optional.of(Platform.configFile(environment)).filter(f -> f.toFile().exists()))
        .map(file -> {
          var place = new Given(Keys.CONFIG_FILE, file.toString(), "its usual place", file);
          return Stream.of(List.of(place), ConfigFile.read(file), outer)
              .flatMap(List::stream)
              .toList();
        })
        .orElse(outer);
  }

  /** The value of a setting that has a default. */
  public <T> T get(Setting<T> setting) {
    return find(setting)
        .orElseThrow(() -> new IllegalArgumentException(setting.key() + " has no default"));
  }

  /** The value of a setting that may be absent. */
  @SuppressWarnings("unchecked") // Only with() stores a value, under its own setting's key.
  public <T> Optional<T> find(Setting<T> setting) {
    Entry entry = entries.get(setting.key());
    return entry == null ? Optional.ofNullable(setting.fallback()) : Optional.of((T) entry.value());
  }

  public <T> Settings with(Setting<T> setting, T value) {
    return with(setting, value, "the program");
  }

  /** Where the value came from, completing "from …"; empty if it is the default. */
  public Optional<String> source(Setting<?> setting) {
    return Optional.ofNullable(entries.get(setting.key())).map(Entry::source);
  }

  /** The value as a flag would give it. Secrets are not masked. */
  public <T> Optional<String> text(Setting<T> setting) {
    return find(setting).map(setting.type().writer());
  }

  private <T> Settings with(Setting<T> setting, T value, @Nullable String source) {
    Map<String, Entry> changed = new HashMap<>(entries);
    changed.put(setting.key(), new Entry(value, source));
    return new Settings(changed);
  }

  /** Not variables in the image, since those would beat a file. */
  private Settings withDeploymentDefaults() {
    Settings settings = this;
    if (get(Keys.IN_IMAGE)) {
      settings =
          settings.withDefault(Keys.HOST, "0.0.0.0").withDefault(Keys.DATA_DIR, Path.of("/data"));
    }
    if (get(Keys.TOOLSET).equals("workspace")) {
      settings =
          settings
              .withDefault(StoreKeys.TTL, Duration.ofDays(1))
              .withDefault(RedisKeys.PREFIX, "selenium-flow:workspace:");
    }
    return settings;
  }

  private <T> Settings withDefault(Setting<T> setting, T value) {
    return source(setting).isPresent() ? this : with(setting, value, null);
  }

  /** For the settings that decide how the others are read. Faults in those wait. */
  private Settings withOnly(List<Given> values, Setting<?>... deciding) {
    // By key: the first comparison of two records costs the JVM ten milliseconds of its start.
    List<String> keys = Stream.of(deciding).map(Setting::key).toList();
    return withAll(
        values.stream()
            .filter(given -> keys.contains(given.setting().key()) && !given.text().isBlank())
            .toList());
  }

  private Settings withAll(List<Given> values) {
    Settings settings = this;
    for (Given given : values) {
      settings = settings.withRead(given.setting(), given);
    }
    return settings;
  }

  private <T> Settings withRead(Setting<T> setting, Given given) {
    return with(setting, setting.read(given.text(), given.source(), given.base()), given.source());
  }
}
