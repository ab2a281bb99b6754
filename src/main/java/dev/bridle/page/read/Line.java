package dev.bridle.page.read;

import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One line of a snapshot.
 *
 * @param lead indentation, and a bullet or heading marks
 * @param head the text; or role and name
 * @param joined whether it continues the row, item or paragraph of the line before
 */
public record Line(
    Kind kind,
    String lead,
    String head,
    @Nullable Element element,
    String state,
    Zone zone,
    boolean joined) {

  /** What a line stands for. */
  public enum Kind {
    TEXT,
    HEADING,
    CONTROL,
    GROUP,
    FRAME
  }

  /** Parts of a page, in the order in which they matter. */
  public enum Zone {
    FRONT,
    MAIN,
    OTHER,
    SURROUNDINGS
  }

  private static final Zone[] ZONES = Zone.values();

  /** Reads a line as the page script packs it. */
  public static Line unpack(Frame frame, String document, JsonNode packed) {
    int number = packed.path(3).asInt();
    Kind kind = Kind.valueOf(packed.path(0).asString().toUpperCase(Locale.ROOT));
    String head = packed.path(2).asString();
    return new Line(
        kind,
        packed.path(1).asString(),
        kind == Kind.TEXT || kind == Kind.HEADING ? Foreign.line(head) : head,
        number == 0 ? null : new Element(frame, document, number),
        packed.path(4).asString(),
        ZONES[packed.path(5).asInt()],
        packed.path(6).asBoolean());
  }

  /** This line of a frame, as it stands under the frame's own line. */
  Line under(Line frame) {
    Zone inherited = frame.zone == Zone.OTHER && zone != Zone.MAIN ? zone : frame.zone;
    return new Line(
        kind, " ".repeat(frame.depth() + 1) + lead, head, element, state, inherited, joined);
  }

  Line withState(String newState) {
    return new Line(kind, lead, head, element, newState, zone, joined);
  }

  /** As a reply would show it, for a search that must not find what a reply would mask. */
  Line masked() {
    String shown = element == null || head.contains("\"") ? Concealed.mask(head) : head;
    return new Line(kind, lead, shown, element, Concealed.mask(state), zone, joined);
  }

  int depth() {
    return lead.length() - lead.stripLeading().length();
  }

  /** Without its indentation. Printing is what gives an element its ref. */
  public String bare() {
    String named = element == null ? head : element.named(head);
    return state.isEmpty() ? named : named + " " + state;
  }

  String printed() {
    return lead + bare();
  }
}
