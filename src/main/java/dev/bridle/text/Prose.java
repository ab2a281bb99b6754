package dev.bridle.text;

import dev.bridle.base.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The whole text of a reply, with what is needed to cut it well. */
public final class Prose {
  /** A line that stands in for the text at {@code offset} on a first page that ends before it. */
  record Fold(int offset, String summary) {}

  private final StringBuilder text = new StringBuilder();
  private final BitSet joints = new BitSet();
  private final List<Fold> folds = new ArrayList<>();

  public static Prose of(String text) {
    return new Prose().line(text);
  }

  /** Adds one line, or several. An empty text adds nothing. */
  public Prose line(String line) {
    if (!line.isEmpty()) {
      text.append(text.isEmpty() ? "" : "\n").append(line);
    }
    return this;
  }

  /** Adds a line that belongs on the same page as the one before. */
  public Prose joinedLine(String line) {
    joints.set(text.length());
    return line(line);
  }

  /** Gives the summary of the part that starts with the next line. */
  public Prose fold(String summary) {
    folds.add(new Fold(text.length(), summary));
    return this;
  }

  public Prose append(Prose other) {
    int shift = text.isEmpty() ? 0 : text.length() + 1;
    other.joints.stream().forEach(joint -> joints.set(joint + shift));
    other.folds.forEach(fold -> folds.add(new Fold(fold.offset() + shift, fold.summary())));
    return line(other.toString());
  }

  /** Without the folds, which only a first page shows. */
  ObjectNode toJson() {
    ObjectNode json = Json.object().put("text", Texts.wellFormed(toString()));
    joints.stream().forEach(json.putArray("joints")::add);
    return json;
  }

  static Prose fromJson(JsonNode json) {
    Prose prose = of(json.path("text").asString(""));
    json.path("joints").forEach(joint -> prose.joints.set(joint.asInt()));
    return prose;
  }

  /** With the edits that the editor finds made, in the text and in each summary. */
  Prose edited(Function<String, List<Edit>> editor) {
    String whole = toString();
    List<Edit> edits = editor.apply(whole);
    if (edits.isEmpty() && folds.isEmpty()) {
      return this;
    }
    var shifts = new TreeMap<Integer, Integer>(Map.of(0, 0));
    for (Edit edit : edits) {
      int growth = edit.text().length() - (edit.to() - edit.from());
      shifts.put(edit.to(), shifts.lastEntry().getValue() + growth);
    }
    var edited = Prose.of(Edit.apply(whole, edits));
    joints.stream()
        .forEach(joint -> edited.joints.set(joint + shifts.floorEntry(joint).getValue()));
    for (Fold fold : folds) {
      int offset = fold.offset() + shifts.floorEntry(fold.offset()).getValue();
      edited.folds.add(new Fold(offset, Edit.apply(fold.summary(), editor.apply(fold.summary()))));
    }
    return edited;
  }

  /** The ends of the lines after which a page should not end. */
  BitSet joints() {
    return joints;
  }

  List<Fold> folds() {
    return folds;
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
