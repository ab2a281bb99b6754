package dev.bridle.action.harvest;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A test of text, which the page script makes. */
public record TextTest(
    @Doc("How the texts are compared.") Kind is,
    @Doc(
            value = "The text to compare with, or a regular expression of JavaScript.",
            keepsEmpty = true)
        String text,
    @Doc("A regular expression's flags.") @Nullable String flags,
    @Doc(value = "Letter case does not matter.", fallback = "false") boolean ignoreCase,
    @Doc(value = "Do not collapse and trim whitespace first.", fallback = "false")
        boolean keepWhitespace) {
  /** The comparisons. */
  public enum Kind {
    EQUALS,
    CONTAINS,
    STARTS_WITH,
    ENDS_WITH,
    REGEX
  }

  /** As an argument, a {@code match=} target and the page script take it. */
  public ObjectNode toJson() {
    return Shape.write(this).put("is", is.name().toLowerCase(Locale.ROOT));
  }
}
