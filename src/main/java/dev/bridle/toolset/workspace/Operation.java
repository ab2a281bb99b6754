package dev.bridle.toolset.workspace;

import java.util.Map;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool or resource. Its schemas, its route, its OpenAPI entry and its reference are derived
 * from its {@link Offered} and its two records. To add one, give it a line in {@link Operations}.
 *
 * @param <I> the arguments, among them those that its route or URI holds
 * @param <R> the result
 */
interface Operation<I extends Record, R extends Record> {
  R run(I input, Job job);

  /** Refuses what does not go with the shared arguments, before anything is done. */
  default void check(I input, ObjectNode arguments) {}

  /** Makes arguments of its route's path, where those are not arguments as they are. */
  default void readPath(Map<String, String> path, ObjectNode arguments) {
    path.forEach(arguments::put);
  }

  /** For an operation that has no arguments, or no result, of its own. */
  record None() {}
}
