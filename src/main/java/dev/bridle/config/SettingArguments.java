package dev.bridle.config;

import dev.bridle.base.Failure;
import java.nio.file.Path;
import java.util.Optional;

/** Reads a setting's value where a call, not the operator, gave it. */
public final class SettingArguments {
  private SettingArguments() {}

  /** {@code name} is what the call knows the setting as. */
  public static <T> T read(Setting<T> setting, String name, String text) {
    Optional<T> value;
    try {
      value = setting.type().reader().read(text.strip(), Path.of(""));
    } catch (Failure e) {
      throw new InvalidSetting(name + " cannot be used.", e.message());
    }
    String shown = setting.is(Type.Kind.SECRET) ? "that value" : Setting.quote(text);
    return value.orElseThrow(() ->
        new InvalidSetting(
            name + " cannot be " + shown + ".", "Allowed: " + setting.type().allowed() + "."));
  }
}
