package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.settle.Act;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts a stored secret into a field. It never goes by the keyboard, whose text reaches whichever
 * document has the focus by then, but to the page script of the document that was checked.
 */
public final class SecretEntry {
  private final Act act;
  private final Deadline deadline;

  public SecretEntry(Act act) {
    this.act = act;
    this.deadline = act.deadline();
  }

  /** {@code textFor} gives the text for the origin of the field's frame, or refuses to. */
  public Filler.Entry fill(Element element, UnaryOperator<String> textFor) {
    Field found = Field.of(element, deadline);
    if (found.kind() != Field.Kind.TEXT && found.kind() != Field.Kind.SUGGESTING) {
      throw new Failure(
          ErrorCode.NOT_EDITABLE,
          found.name() + " takes no typed text.",
          "A secret goes into a text field only.");
    }
    ObjectNode facts = ((ObjectNode) found.facts()).put("given", true);
    var field = new Field(found.element(), found.name(), found.kind(), facts);
    String origin = facts.path("origin").asString("null");
    String text = textFor.apply(origin);
    act.involve(field.element().frame());
    JsonNode boxes = facts.path("boxes");
    if (text.length() > 1 && text.length() <= boxes.size()) {
      for (int i = 0; i < text.length(); i++) {
        act.tab().requireNoDialog();
        enter(field.element().sibling(boxes.path(i)), text.substring(i, i + 1), origin);
      }
      return new Filler.Entry(field, text.substring(0, 1));
    }
    int longest = facts.path("maxLength").asInt(-1);
    if (longest >= 0 && text.length() > longest) {
      throw new Failure(
          ErrorCode.NOT_APPLIED,
          "%s takes at most %d characters, and the secret has more. Nothing was typed."
              .formatted(field.name(), longest),
          "Check that it is the right field.");
    }
    enter(field.element(), text, origin);
    return new Filler.Entry(field, text);
  }

  private void enter(Element field, String text, String origin) {
    try {
      field.call("enterSecret", Json.object().put("text", text).put("allowed", origin), deadline);
    } catch (DialogOpen _) {
      // The page's answer to the text, which the reply reports.
    }
  }
}
