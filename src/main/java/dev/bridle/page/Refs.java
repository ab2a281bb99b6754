package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.DocumentGone;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;

/**
 * A workspace's refs. They are counted here and not in the pages, so that no number is given twice
 * whatever becomes of a page or of its answer.
 *
 * <p>A ref stands for a document's random id and the number that the document gave an element.
 * Neither depends on a connection, so the table means the same to any server, and a document that
 * is not the one meant refuses the ref by itself.
 */
public final class Refs {
  /** Where new refs come from. */
  public interface Numbers {
    int next();

    /** Whether any process may have given this one. */
    boolean wasGiven(int number);
  }

  private record Place(Document document, int element) {}

  private final Numbers numbers;
  private final Map<String, Document> documents = new LinkedHashMap<>();
  private final Map<Integer, Place> places = new HashMap<>();
  private @Nullable JsonNode table;

  public Refs(Numbers numbers) {
    this.numbers = numbers;
  }

  /** Every ref that may still work. */
  public synchronized JsonNode toJson() {
    if (table == null) {
      ArrayNode all = Json.array();
      documents.values().forEach(document -> all.add(document.toJson()));
      table = all;
    }
    return table;
  }

  /** Takes another server's table, or an earlier one's, in place of this. */
  public synchronized void restore(JsonNode stored) {
    if (stored.equals(table)) {
      return;
    }
    drop(_ -> true);
    for (JsonNode json : stored) {
      Document document = Document.fromJson(json);
      documents.put(document.id(), document);
      document.refs().forEach((element, ref) -> places.put(ref, new Place(document, element)));
    }
    table = stored;
  }

  synchronized int of(Element element) {
    Document document = documentOf(element);
    Integer ref = document.refs().get(element.number());
    if (ref == null) {
      ref = numbers.next();
      document.refs().put(element.number(), ref);
      places.put(ref, new Place(document, element.number()));
      table = null;
    }
    return ref;
  }

  /** The name of the tab that the ref is in. */
  synchronized String tabOf(Target.Ref ref) {
    return placeOf(ref).document().tab();
  }

  /** The ref must be in this tab. */
  synchronized Element element(Target.Ref ref, Tab tab, Deadline deadline) {
    Place place = placeOf(ref);
    try {
      Document document = place.document();
      return new Element(frameOf(document, tab, deadline), document.id(), place.element());
    } catch (Obstacle | DocumentGone _) {
      throw stale(ref);
    }
  }

  /** The frame shows this document, so whatever it showed before can never come back. */
  synchronized void entered(Frame frame, String id) {
    Element holder = frame.owners().stream().findFirst().orElse(null);
    Predicate<Document> replaced =
        document -> !document.id().equals(id) && document.isIn(frame.tab().id(), holder);
    drop(document -> isWithin(document, replaced));
  }

  /** Forgets elements that can never come back. Their refs stay stale. */
  synchronized void drop(Predicate<Document> gone) {
    for (Document document : documents.values().stream().filter(gone).toList()) {
      documents.remove(document.id());
      document.refs().values().forEach(places::remove);
      table = null;
    }
  }

  static Failure stale(Target.Ref ref) {
    return new Obstacle(Obstacle.Kind.NAVIGATED, "").toFailure(ref.toString());
  }

  private Place placeOf(Target.Ref ref) {
    Place place = places.get(ref.number());
    if (place != null) {
      return place;
    }
    if (ref.number() == 0 || !numbers.wasGiven(ref.number())) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No reply in this workspace has given " + ref + ".",
          "Take a snapshot and use a ref from it.");
    }
    throw stale(ref);
  }

  private Document documentOf(Element element) {
    Document document = documents.get(element.document());
    if (document == null || !element.frame().equals(document.frame())) {
      Element holder = element.frame().owners().stream().findFirst().orElse(null);
      if (holder != null) {
        documentOf(holder);
      }
      if (document == null) {
        document = new Document(element.document(), element.frame().tab().id());
        documents.put(document.id(), document);
      }
      document.showIn(element.frame(), holder);
      table = null;
    }
    return document;
  }

  /** A restored document's frame is found from the outside in. */
  private Frame frameOf(Document document, Tab tab, Deadline deadline) {
    Frame known = document.frame();
    if (known != null && known.tab().equals(tab)) {
      return known;
    }
    if (document.isTop()) {
      return tab.top();
    }
    Document parent = documents.get(document.parent());
    if (parent == null) {
      throw new DocumentGone();
    }
    var holder = new Element(frameOf(parent, tab, deadline), parent.id(), document.holder());
    holder.call("describe", deadline);
    Frame frame = holder.frame().child(holder.number(), deadline).orElseThrow(DocumentGone::new);
    document.showIn(frame, holder);
    return frame;
  }

  private boolean isWithin(@Nullable Document document, Predicate<Document> outer) {
    return document != null
        && (outer.test(document)
            || (!document.isTop() && isWithin(documents.get(document.parent()), outer)));
  }
}
