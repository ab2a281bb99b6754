package dev.bridle.page;

import dev.bridle.base.Json;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A document that has refs, and where it is shown. {@link Refs} guards it. */
final class Document {
  private final String id;
  private final String tab;
  private final Map<Integer, Integer> refs = new TreeMap<>();
  private String parent = "";
  private int holder;
  private @Nullable Frame frame;

  Document(String id, String tab) {
    this.id = id;
    this.tab = tab;
  }

  static Document fromJson(JsonNode json) {
    var document = new Document(json.path("id").asString(""), json.path("tab").asString(""));
    document.parent = json.path("parent").asString("");
    document.holder = json.path("holder").asInt(0);
    for (JsonNode run : json.path("refs")) {
      for (int i = 0; i < run.path(2).asInt(0); i++) {
        document.refs.put(run.path(0).asInt(0) + i, run.path(1).asInt(0) + i);
      }
    }
    return document;
  }

  /**
   * Elements and refs mostly count up together, so they are written as runs: element, ref, length.
   */
  ObjectNode toJson() {
    ObjectNode json = Json.object().put("id", id).put("tab", tab);
    if (!isTop()) {
      json.put("parent", parent).put("holder", holder);
    }
    ArrayNode runs = json.putArray("refs");
    ArrayNode run = null;
    for (Map.Entry<Integer, Integer> entry : refs.entrySet()) {
      int length = run == null ? 0 : run.path(2).asInt();
      if (run != null
          && entry.getKey() == run.path(0).asInt() + length
          && entry.getValue() == run.path(1).asInt() + length) {
        run.set(2, length + 1);
      } else {
        run = runs.addArray().add(entry.getKey()).add(entry.getValue()).add(1);
      }
    }
    return json;
  }

  String id() {
    return id;
  }

  String tab() {
    return tab;
  }

  /** By the element's number. */
  Map<Integer, Integer> refs() {
    return refs;
  }

  boolean isTop() {
    return parent.isEmpty();
  }

  /** The id of the document around it. */
  String parent() {
    return parent;
  }

  /** The number of its iframe there. */
  int holder() {
    return holder;
  }

  /** Null until this connection has met it. */
  @Nullable Frame frame() {
    return frame;
  }

  void showIn(Frame shown, @Nullable Element iframe) {
    frame = shown;
    parent = iframe == null ? "" : iframe.document();
    holder = iframe == null ? 0 : iframe.number();
  }

  /** Whether it is in this iframe, or with none, at the top of this tab. */
  boolean isIn(String tabName, @Nullable Element iframe) {
    return iframe == null
        ? isTop() && tab.equals(tabName)
        : parent.equals(iframe.document()) && holder == iframe.number();
  }
}
