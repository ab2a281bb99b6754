package dev.bridle.toolset.workspace;

import org.jspecify.annotations.Nullable;

/**
 * One concern's part in other operations than its own, such as a field in their results. {@link
 * Operations} lists them. Each method runs with the workspace's turn.
 */
interface Addition {
  /** Runs while the old browser is still there, so it is the place to refuse an argument. */
  default void beforeOpen(OpenSession.Input input, Job job) {}

  /** The old browser has ended, and the new one has yet to start. */
  default void beforeLaunch(OpenSession.Input input, Job job) {}

  /** The new browser is open, and has yet to load a page. */
  default void afterOpen(OpenSession.Input input, Job job) {}

  /** Before each operation, or step of a flow. */
  default void before(Job job) {}

  /** More fields for the result of {@link Job#operation}. */
  default @Nullable Record after(Job job) {
    return null;
  }

  /** The type of what {@link #after} may give, for OpenAPI and the reference. */
  default @Nullable Class<? extends Record> fields(Offered operation) {
    return null;
  }

  /** More words for the error of an operation that failed. */
  default String remark(Job job) {
    return "";
  }
}
