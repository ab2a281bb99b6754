package dev.bridle.secret;

import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A named set of keys, as it was declared when last looked at. It holds no value from a file.
 *
 * @param allowedOrigins null if it may be typed anywhere
 * @param rejected the lines of {@code _allowed_urls} that are no origins; any disables the secret
 */
public record Secret(
    String name,
    String description,
    @Nullable List<String> allowedOrigins,
    List<String> rejected,
    SortedMap<String, Source> keys,
    List<Declaration> declarations) {

  /** Where a secret is declared: {@code directory} or {@code config}, and the path. */
  public record Declaration(String source, String location) {}

  /** Where a key's value comes from. */
  public sealed interface Source {
    /** {@code directory}, {@code file}, {@code env} or {@code value}. */
    String kind();

    record File(String kind, Path path) implements Source {}

    record Variable(String name) implements Source {
      @Override
      public String kind() {
        return "env";
      }
    }

    record Inline(String value) implements Source {
      @Override
      public String kind() {
        return "value";
      }

      @Override
      public String toString() {
        return "a value in the config file";
      }
    }
  }

  /** {@code origin} is as a browser writes it, or "null" for one that is opaque. */
  public boolean allows(String origin) {
    return rejected.isEmpty() && (allowedOrigins == null || allowedOrigins.contains(origin));
  }

  /** With the other's keys laid over these one by one, and what else it declares taken whole. */
  Secret overlaidWith(Secret top) {
    var allKeys = new TreeMap<>(keys);
    allKeys.putAll(top.keys);
    Secret bound = top.allowedOrigins != null ? top : this;
    return new Secret(
        name,
        top.description.isEmpty() ? description : top.description,
        bound.allowedOrigins,
        bound.rejected,
        allKeys,
        List.of(declarations.getFirst(), top.declarations.getFirst()));
  }
}
