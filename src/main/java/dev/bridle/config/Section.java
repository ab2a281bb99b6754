package dev.bridle.config;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The settings of one topic, in the order of their declaration. */
final class Section {
  private final List<Setting<?>> settings = new ArrayList<>();

  <T> Setting<T> declare(String key, Type<T> type, @Nullable T fallback, String doc) {
    return declare(key, null, type, fallback, doc);
  }

  <T> Setting<T> declare(
      String key, @Nullable String alias, Type<T> type, @Nullable T fallback, String doc) {
    Setting<T> setting = new Setting<>(key, type, fallback, doc, alias);
    settings.add(setting);
    return setting;
  }

  List<Setting<?>> settings() {
    return settings;
  }
}
