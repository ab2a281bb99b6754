package dev.bridle.model;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.Settings;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One of the models that the settings name. A caller can choose among them, and add none. */
public final class Model {
  /** The key of the model that {@code model.url} and {@code model.name} describe. */
  private static final String DEFAULT = "default";

  private final Settings settings;

  private Model(Settings settings) {
    this.settings = settings;
  }

  public static boolean isAnyIn(Settings settings) {
    return settings.find(ModelKeys.URL).isPresent() || settings.find(ModelKeys.ENTRIES).isPresent();
  }

  /**
   * The entry with this key; the default model for no key, or for its own name.
   *
   * @throws Failure naming the setting that is missing
   */
  public static Model chosen(Settings settings, @Nullable String key) {
    String wanted = key == null ? DEFAULT : key.strip();
    Map<String, Settings> entries = ModelKeys.entries(settings);
    if (entries.containsKey(wanted)) {
      return new Model(entries.get(wanted));
    }
    String others =
        entries.isEmpty() ? "" : " These are there: " + String.join(", ", entries.keySet()) + ".";
    if (!wanted.equals(DEFAULT) && !settings.find(ModelKeys.NAME).equals(Optional.of(wanted))) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "No model has the key " + Texts.quote(wanted) + ".",
          "Add it to the setting model.entries." + others);
    }
    String missing =
        Stream.of(ModelKeys.URL, ModelKeys.NAME)
            .filter(setting -> settings.find(setting).isEmpty())
            .map(setting -> setting.key())
            .collect(Collectors.joining(" and "));
    if (!missing.isEmpty()) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "No default model is configured.",
          "Set " + missing + (others.isEmpty() ? "." : ", or choose a model." + others));
    }
    return new Model(settings);
  }

  /** Enough for whichever model a call turns out to use. */
  public static Duration longestTimeout(Settings settings) {
    return Stream.concat(Stream.of(settings), ModelKeys.entries(settings).values().stream())
        .map(each -> each.get(ModelKeys.TIMEOUT))
        .max(Duration::compareTo)
        .orElseThrow();
  }

  String name() {
    return settings.get(ModelKeys.NAME);
  }

  Duration timeout() {
    return settings.get(ModelKeys.TIMEOUT);
  }

  Api api() {
    return settings.get(ModelKeys.API).equals("anthropic") ? new Messages() : new ChatCompletions();
  }

  String url() {
    return settings.get(ModelKeys.URL).toString();
  }

  Optional<String> apiKey() {
    return settings.find(ModelKeys.API_KEY);
  }

  int maxTokens() {
    return settings.get(ModelKeys.MAX_TOKENS);
  }

  int maxInput() {
    return settings.get(ModelKeys.MAX_INPUT);
  }
}
