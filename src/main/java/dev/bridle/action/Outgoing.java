package dev.bridle.action;

import dev.bridle.action.shape.Shape;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * The last look at all that a call says, before it is cut to a budget or kept for a cursor: secrets
 * are masked, and notes are marked as Bridle's own.
 */
public final class Outgoing {
  /**
   * A result that tells of secrets, and was made with no value in it. Masks would give one away.
   */
  public interface Unmasked {}

  private Outgoing() {}

  static Prose text(Reply<?> reply, List<String> notes) {
    Prose body = reply.result() instanceof Unmasked ? reply.body() : Concealed.mask(reply.body());
    return Foreign.plain(head(reply.head(), notes).append(body));
  }

  static Prose failure(String message, List<String> notes) {
    return Foreign.plain(head(message, notes));
  }

  static ObjectNode fields(Record result) {
    ObjectNode fields = Shape.write(result);
    return result instanceof Unmasked ? fields : Concealed.maskFields(fields);
  }

  static List<String> notes(List<String> notes) {
    return Concealed.any() ? notes.stream().map(Concealed::mask).toList() : notes;
  }

  private static Prose head(String head, List<String> notes) {
    Prose text = Prose.of(Concealed.mask(head));
    for (String note : notes(notes)) {
      text.line(Foreign.NOTE + note.replace("\n", "\\n"));
    }
    return text;
  }
}
