package dev.bridle.workspace.options;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.NetworkKeys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Setting;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A setting that a workspace may choose for itself, under the last part of its key. */
public record Option(Setting<?> setting) {
  /** These are arguments of {@code session} in their own right. */
  private static final List<Setting<?>> ARGUMENTS =
      List.of(Keys.BROWSER, Keys.HEADED, Keys.WIDTH, Keys.HEIGHT, RecordingKeys.RECORD);

  public static final List<Option> ALL = all();

  /** What other tools call them, less letter case and separators. */
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("browser", "kind"),
          Map.entry("allowedorigins", "alloworigins"),
          Map.entry("blockedorigins", "blockorigins"),
          Map.entry("devicescalefactor", "scale"),
          Map.entry("ismobile", "mobile"),
          Map.entry("hastouch", "touch"),
          Map.entry("timezoneid", "timezone"),
          Map.entry("colourscheme", "colorscheme"),
          Map.entry("extraheaders", "headers"),
          Map.entry("extrahttpheaders", "headers"),
          Map.entry("httpcredentials", "credentials"),
          Map.entry("ignorehttpserrors", "ignorecertificateerrors"));

  private static List<Option> all() {
    List<Setting<?>> settings = new ArrayList<>(ARGUMENTS);
    settings.addAll(OptionKeys.all());
    settings.addAll(List.of(GridKeys.NODE, ModelKeys.READER));
    settings.addAll(
        List.of(NetworkKeys.ALLOW_ORIGINS, NetworkKeys.BLOCK_ORIGINS, NetworkKeys.BLOCK_PRIVATE));
    settings.addAll(List.of(ExtensionKeys.ACTIVE_TAB, ExtensionKeys.CONTAINER));
    return settings.stream().map(Option::new).toList();
  }

  public String name() {
    return nameOf(setting);
  }

  public boolean isArgument() {
    return ARGUMENTS.contains(setting);
  }

  static String nameOf(Setting<?> setting) {
    return setting.key().substring(setting.key().indexOf('.') + 1);
  }

  public static Optional<Option> find(String name) {
    String wanted = SYNONYMS.getOrDefault(bare(name), bare(name));
    return ALL.stream().filter(option -> bare(option.name()).equals(wanted)).findFirst();
  }

  static Option named(String name) {
    return find(name).orElseThrow(() -> unknown(name));
  }

  static String bare(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[\\s_-]", "");
  }

  private static Failure unknown(String name) {
    List<String> names = ALL.stream().filter(each -> !each.isArgument()).map(Option::name).toList();
    // What follows a colon was meant as a value, and may be a password.
    String shown = Texts.quote(Texts.shorten(name.replaceFirst("(?s)[:=].*", ""), 40));
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "There is no option " + shown + ".",
        "Allowed: viewport, " + String.join(", ", names) + ".");
  }
}
