package dev.bridle.config;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.bridle.base.Json;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The language models that turn a page's text into data. There is none by default. */
public final class ModelKeys {
  static final Section SECTION = new Section();

  public static final Setting<URI> URL =
      SECTION.declare(
          "model.url",
          WebTypes.BASE_URL,
          null,
          "Where the default model's API is, such as http://localhost:11434/v1.");

  public static final Setting<String> NAME =
      SECTION.declare("model.name", WebTypes.TEXT, null, "What that API calls the model.");

  public static final Setting<String> API =
      SECTION.declare(
          "model.api",
          Types.choice("openai or anthropic", List.of("openai", "anthropic"), Map.of()),
          "openai",
          "Which API it is. Ollama, vLLM and llama.cpp have OpenAI's.");

  public static final Setting<String> API_KEY =
      SECTION.declare("model.api_key", Types.TOKEN, null, "Its key, if it needs one.");

  public static final Setting<Duration> TIMEOUT =
      SECTION.declare(
          "model.timeout",
          Types.duration(ofMillis(100), ofMinutes(10)),
          ofMinutes(1),
          "How long a model has for one extraction, retries included.");

  public static final Setting<Integer> MAX_TOKENS =
      SECTION.declare(
          "model.max_tokens",
          Types.integer(16, 1_000_000),
          4096,
          "The longest answer to ask a model for.");

  public static final Setting<Integer> MAX_INPUT =
      SECTION.declare(
          "model.max_input",
          Types.integer(100, 10_000_000),
          200_000,
          "The most characters of a page that go to a model. More is refused, never cut.");

  /** What an entry may set. */
  private static final List<Setting<?>> PARTS = List.copyOf(SECTION.settings());

  /** What an entry takes from the default model. Never the key: it is for another server. */
  private static final List<Setting<?>> INHERITED = List.of(TIMEOUT, MAX_TOKENS, MAX_INPUT);

  public static final Setting<String> ENTRIES =
      SECTION.declare(
          "model.entries",
          new Type<>(
              Type.Kind.SECRET,
              Type.JSON,
              "keys, each with a url and a name, and any of the other model settings",
              List.of(),
              (text, _) -> checked(text),
              text -> text),
          null,
          "Further models, by the key with which a profile or a call chooses one.");

  /** A workspace may choose this for itself, as the option {@code model}. */
  public static final Setting<String> READER =
      SECTION.declare(
          "read.model",
          WebTypes.TEXT,
          null,
          "The key of the model that read asks, where the call names none.");

  private ModelKeys() {}

  /** The entries by key, each as settings of which only the model's count. */
  public static Map<String, Settings> entries(Settings settings) {
    Settings limits = Settings.defaults();
    for (Setting<?> setting : INHERITED) {
      limits = withText(limits, setting, settings.text(setting).orElseThrow(), "");
    }
    return entries(Json.parse(settings.find(ENTRIES).orElse("{}")), limits);
  }

  private static Optional<String> checked(String text) {
    try {
      if (Json.parse(text) instanceof ObjectNode all) {
        entries(all, Settings.defaults());
        return Optional.of(text);
      }
      return Optional.empty();
    } catch (JacksonException _) {
      return Optional.empty();
    }
  }

  private static Map<String, Settings> entries(JsonNode all, Settings base) {
    Map<String, Settings> entries = new LinkedHashMap<>();
    all.forEachEntry((key, parts) -> entries.put(key.strip(), entry(key.strip(), parts, base)));
    return entries;
  }

  private static Settings entry(String key, JsonNode parts, Settings base) {
    String source = "the entry " + Setting.quote(key);
    Settings entry = base;
    for (var part : parts.properties()) {
      String name = "model." + part.getKey().strip().toLowerCase(Locale.ROOT).replace('-', '_');
      Optional<Setting<?>> setting = PARTS.stream().filter(it -> it.key().equals(name)).findAny();
      if (setting.isEmpty() || part.getValue().isContainer()) {
        throw new InvalidSetting(
            "A part of " + source + " is unknown or nested.",
            "Allowed: url, name, api, api_key, timeout, max_tokens, max_input.");
      }
      if (!part.getValue().asString("").isBlank()) {
        entry = withText(entry, setting.get(), part.getValue().asString(), source);
      }
    }
    if (entry.find(URL).isEmpty() || entry.find(NAME).isEmpty()) {
      throw new InvalidSetting("A url or a name is missing from " + source + ".", "Give it both.");
    }
    return entry;
  }

  private static <T> Settings withText(
      Settings settings, Setting<T> setting, String text, String source) {
    return settings.with(setting, setting.read(text, source, Path.of("")));
  }
}
