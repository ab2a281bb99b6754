package dev.bridle.toolset.workspace;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** How a caller names an element. The first match counts, in the current frame alone. */
public record Selector(
    @Doc("A CSS selector.") @Nullable String css, @Doc("An XPath.") @Nullable String xpath) {
  static final String DOC = "The element: {\"css\": \"…\"} or {\"xpath\": \"…\"}, exactly one.";

  public Selector {
    Arguments.require(
        Arguments.given(css, xpath) == 1,
        "A selector has exactly one of css and xpath.",
        "Write it as {\"css\": \"#save\"} or {\"xpath\": \"//button\"}.");
  }

  /** As the engine's actions take it. */
  String target() {
    return css != null ? "first css=" + css : "first xpath=" + xpath;
  }

  /** Arguments for an action, with this as their target. */
  ObjectNode arguments() {
    return Json.object().put("target", target());
  }

  /** The same, for an action whose target may be left out. */
  static ObjectNode argumentsOf(@Nullable Selector selector) {
    return selector == null ? Json.object() : selector.arguments();
  }
}
