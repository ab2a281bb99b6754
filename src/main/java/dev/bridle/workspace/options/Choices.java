package dev.bridle.workspace.options;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.config.Device;
import dev.bridle.config.Keys;
import dev.bridle.config.NetworkKeys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Setting;
import dev.bridle.config.SettingArguments;
import dev.bridle.config.Settings;
import dev.bridle.policy.network.Rules;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The options that a workspace has chosen. Immutable.
 *
 * <p>From weakest to strongest: the server's device, its other settings, the workspace's device,
 * its other choices.
 */
public final class Choices {
  private final Settings settings;

  /** By the option's name, each as its setting writes it. */
  private final Map<String, String> chosen;

  private Choices(Settings settings, Map<String, String> chosen) {
    this.settings = settings;
    this.chosen = chosen;
  }

  public static Choices none(Settings settings) {
    return new Choices(settings, Map.of());
  }

  /** Reads what {@link #toJson} wrote. */
  public static Choices fromJson(Settings settings, JsonNode json) {
    return none(settings).with(json);
  }

  /** The workspace's own choices only, with their passwords. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    chosen.forEach(json::put);
    return json;
  }

  /**
   * These choices and the given ones. Null, or empty text, takes a choice back.
   *
   * @throws Failure if any is unknown or not allowed, or would loosen the network rules
   */
  public Choices with(JsonNode options) {
    Choices next = withAnyRules(options);
    if (!next.rules().isWithin(rules())) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "This workspace's network rules can only be tightened while its logins are kept.",
          "Use another workspace, or session open with fresh, which erases the logins.");
    }
    return next;
  }

  /** As {@link #with}, for a workspace whose logins are being erased. */
  public Choices withAnyRules(JsonNode options) {
    Map<String, String> given = new HashMap<>();
    options.forEachEntry((name, value) -> {
      if (Option.bare(name).equals("viewport")) {
        Viewport.parts(value).forEachEntry((side, length) -> take(side, length, given));
      } else {
        take(name, value, given);
      }
    });
    Map<String, String> next = new TreeMap<>(chosen);
    if (given.containsKey(Option.nameOf(OptionKeys.DEVICE))) {
      for (Setting<?> part :
          List.of(
              Keys.WIDTH,
              Keys.HEIGHT,
              OptionKeys.SCALE,
              OptionKeys.MOBILE,
              OptionKeys.TOUCH,
              OptionKeys.USER_AGENT)) {
        next.remove(Option.nameOf(part));
      }
    }
    next.putAll(given);
    next.values().removeIf(String::isEmpty);
    return new Choices(settings, next);
  }

  /** Without what may sign the workspace in to a site. */
  public Choices withoutLogins() {
    Map<String, String> next = new TreeMap<>(chosen);
    next.remove(Option.nameOf(OptionKeys.HEADERS));
    next.remove(Option.nameOf(OptionKeys.CREDENTIALS));
    return new Choices(settings, next);
  }

  /** Without the wish for a video, which was for one browser. */
  public Choices withoutVideo() {
    Map<String, String> next = new TreeMap<>(chosen);
    next.remove(Option.nameOf(RecordingKeys.RECORD));
    return new Choices(settings, next);
  }

  /** The workspace's own value, whatever the server's is. */
  public <T> Optional<T> chosen(Setting<T> setting) {
    String name = Option.nameOf(setting);
    return Optional.ofNullable(chosen.get(name))
        .map(text -> SettingArguments.read(setting, name, text));
  }

  public BrowserOptions browserOptions() {
    return Translation.of(inForce()).withRules(rules());
  }

  /** These stand beside the server's rules, and never in their place. */
  private Rules rules() {
    return Rules.of(
        chosen(NetworkKeys.ALLOW_ORIGINS).orElse(null),
        chosen(NetworkKeys.BLOCK_ORIGINS).orElse(null),
        chosen(NetworkKeys.BLOCK_PRIVATE).orElse(false));
  }

  /** The options that are not at their defaults, as they may be shown to the caller. */
  public ObjectNode shown() {
    return Summary.of(withChosen(settings));
  }

  private Settings inForce() {
    Optional<String> own = chosen(OptionKeys.DEVICE);
    Optional<Device> device = Device.named(own.orElse(settings.get(OptionKeys.DEVICE)));
    if (device.isEmpty()) {
      return withChosen(settings);
    }
    Settings preset = device.get().over(settings);
    if (own.isEmpty()) {
      for (Option option : Option.ALL) {
        preset = withExplicit(preset, option.setting());
      }
    }
    return withChosen(preset);
  }

  private <T> Settings withExplicit(Settings base, Setting<T> setting) {
    return settings.source(setting).isPresent() ? base.with(setting, settings.get(setting)) : base;
  }

  private Settings withChosen(Settings base) {
    // Whoever chooses the proxy can read what passes through it.
    boolean ownProxy = chosen(OptionKeys.PROXY).filter(parts -> !parts.isEmpty()).isPresent();
    Settings result = ownProxy ? base.with(OptionKeys.CREDENTIALS, Map.of()) : base;
    for (String name : chosen.keySet()) {
      result = withChosen(result, Option.named(name).setting());
    }
    return result;
  }

  private <T> Settings withChosen(Settings base, Setting<T> setting) {
    return base.with(setting, chosen(setting).orElseThrow());
  }

  private static void take(String name, JsonNode value, Map<String, String> given) {
    Option option = Option.named(name);
    boolean takenBack = value.isNull() || (value.isString() && value.asString().isBlank());
    String text = takenBack ? "" : canonical(option.setting(), textOf(option, value));
    if (given.put(option.name(), text) != null) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, option.name() + " is given twice.", "Keep one.");
    }
  }

  private static <T> String canonical(Setting<T> setting, String text) {
    String written =
        setting.type().writer().apply(SettingArguments.read(setting, Option.nameOf(setting), text));
    // An empty list is a choice too, and empty text would take it back.
    return written.isEmpty() ? "," : written;
  }

  private static String textOf(Option option, JsonNode value) {
    if (value.isValueNode()) {
      return value.asString();
    }
    if (value.isArray() && value.valueStream().allMatch(JsonNode::isValueNode)) {
      String between = option.setting().type().betweenItems();
      return value.valueStream().map(JsonNode::asString).collect(Collectors.joining(between));
    }
    if (value.isObject() && option.setting().type().hasParts()) {
      return Json.text(value);
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        option.name() + " cannot hold a nested value.",
        "Allowed: " + option.setting().type().allowed() + ".");
  }
}
