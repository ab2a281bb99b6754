package dev.bridle.config;

import dev.bridle.base.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One setting. Its flag and its environment variable follow from its key.
 *
 * @param fallback the default; null if the setting may be absent
 * @param alias a shorter key that means the same in every source
 */
public record Setting<T>(
    String key, Type<T> type, @Nullable T fallback, String doc, @Nullable String alias) {

  /** The key, then the alias if there is one. */
  public List<String> names() {
    return alias == null ? List.of(key) : List.of(key, alias);
  }

  /** {@code --a-b} for the key {@code a.b}, then the alias's flag. */
  public List<String> flags() {
    return outerNames().map(name -> "--" + name.replace('.', '-').replace('_', '-')).toList();
  }

  /** {@code BRIDLE_A_B} for the key {@code a.b}, then the alias's, then another product's. */
  public List<String> variables() {
    return Stream.concat(
            outerNames().map(name -> "BRIDLE_" + name.replace('.', '_').toUpperCase(Locale.ROOT)),
            ContractVariables.of(key))
        .toList();
  }

  private Stream<String> outerNames() {
    return is(Type.Kind.FILE_ONLY) ? Stream.empty() : names().stream();
  }

  public boolean is(Type.Kind kind) {
    return type.kind() == kind;
  }

  /** Reads what {@code source} gave; {@code source} completes "from …". */
  T read(String text, String source, Path base) {
    Optional<T> value;
    try {
      value = type.reader().read(text.strip(), base);
    } catch (Failure e) {
      // A reader that can name the fault does.
      throw new InvalidSetting(key + " (from " + source + ") cannot be used.", e.message());
    }
    return value.orElseThrow(() -> refusal(text, source));
  }

  private InvalidSetting refusal(String text, String source) {
    String shown = is(Type.Kind.SECRET) ? "that value" : quote(text);
    return new InvalidSetting(
        key + " cannot be " + shown + " (from " + source + ").",
        "Allowed: " + type.allowed() + ".");
  }

  /** Someone's text, made safe and short enough for one line of a message. */
  static String quote(String text) {
    String line = text.replaceAll("\\p{Cc}", "?");
    return '"' + (line.length() > 80 ? line.substring(0, 80) + "..." : line) + '"';
  }
}
