package dev.bridle.config;

import java.nio.file.Path;

/**
 * A value as someone wrote it, not yet checked.
 *
 * @param source completes "from …"
 * @param base where a relative path counts from
 */
public record Given(Setting<?> setting, String text, String source, Path base) {
  public static Given byFlag(Setting<?> setting, String flag, String text) {
    return new Given(setting, text, "the flag " + flag, Path.of("").toAbsolutePath());
  }

  /** Throws {@link InvalidSetting} if there is no such key. */
  public static Given byProgram(String key, String text) {
    return Keys.all().stream()
        .filter(setting -> setting.names().contains(key) && !setting.is(Type.Kind.FILE_ONLY))
        .findAny()
        .map(setting -> new Given(setting, text, "the program", Path.of("").toAbsolutePath()))
        .orElseThrow(() ->
            new InvalidSetting(
                Setting.quote(key) + " is not a setting that a program can give.",
                "docs/settings.md lists the keys."));
  }
}
