package dev.bridle.server.library;

import static java.util.Objects.requireNonNull;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import java.util.Map;
import java.util.Optional;

/**
 * One request for a resource.
 *
 * @param variables those of the resource's template that the URI gave, decoded and unchecked
 */
public record Lookup(
    String uri, Map<String, String> variables, Caller caller, Cancellation cancellation) {

  /** A variable of the path, which a URI that matched always has. */
  public String get(String name) {
    return requireNonNull(variables.get(name), name);
  }

  /** A variable of the query; blank counts as absent. */
  public Optional<String> find(String name) {
    return Optional.ofNullable(variables.get(name)).map(String::strip).filter(v -> !v.isEmpty());
  }
}
