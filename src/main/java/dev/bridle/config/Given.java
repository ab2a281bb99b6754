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
}
