package dev.bridle.config;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A checked value for every setting. Immutable. */
public final class Settings {
  private record Entry(Object value, String source) {}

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
    Settings withoutFile = defaults().withAll(variables).withAll(flags);
    return withoutFile
        .find(Keys.CONFIG_FILE)
        .or(() -> Optional.of(Platform.configFile(environment)).filter(f -> f.toFile().exists()))
        .map(file ->
            defaults()
                .with(Keys.CONFIG_FILE, file, "its usual place")
                .withAll(ConfigFile.read(file))
                .withAll(variables)
                .withAll(flags))
        .orElse(withoutFile);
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

  private <T> Settings with(Setting<T> setting, T value, String source) {
    Map<String, Entry> changed = new HashMap<>(entries);
    changed.put(setting.key(), new Entry(value, source));
    return new Settings(changed);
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
