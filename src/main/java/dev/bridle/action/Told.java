package dev.bridle.action;

import dev.bridle.action.shape.Shape;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a step said, as far as the timeline shows it: its change list, or its error. What a step
 * read from a page is not kept.
 *
 * @param file the address of the file that it made
 */
record Told(String head, @Nullable Prose changes, @Nullable String file) {
  private static final int MOST_LINES = 30;
  private static final int LONGEST = 2000;

  static Told of(Failure failure) {
    return new Told(failure.message(), null, null);
  }

  static Told of(Step step, Reply<?> reply) {
    if (reply.result() instanceof Effects effects) {
      boolean changes = reply.kind() == Reply.Body.CHANGES;
      String title =
          changes || effects.title() == null ? "" : "\nPage " + Texts.quote(effects.title());
      return new Told(reply.head() + title, changes ? reply.body() : null, null);
    }
    boolean captures = step.name().equals("screenshot") || step.name().equals("pdf");
    return new Told(
        "", null, captures ? Shape.write(reply.result()).at("/file/uri").stringValue(null) : null);
  }

  Told wordless() {
    return new Told("", null, file);
  }

  /** Empty if there is nothing to keep. No text of {@code withheld} is in it. */
  ObjectNode json(Collection<String> withheld) {
    String text = Concealed.mask(changes == null ? head : head + "\n" + changes);
    for (String value : withheld) {
      if (!value.isBlank()) {
        String quoted = Json.quote(value);
        text =
            text.replace(value, Concealed.MASK)
                .replace(quoted.substring(1, quoted.length() - 1), Concealed.MASK);
      }
    }
    String kept =
        Concealed.maskLogins(text)
            .strip()
            .lines()
            .limit(MOST_LINES)
            .collect(Collectors.joining("\n"));
    return Json.object()
        .put("text", kept.isEmpty() ? null : Texts.shorten(kept, LONGEST))
        .put("file", file)
        .removeNulls();
  }
}
