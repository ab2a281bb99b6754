package dev.bridle.page;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A workspace's refs. They are counted here and not in the pages, so that no number is given twice
 * whatever becomes of a page or of its answer.
 */
public final class Refs {
  private final Map<Element, Integer> numbers = new HashMap<>();
  private final Map<Integer, Element> elements = new HashMap<>();
  private int last;

  synchronized int of(Element element) {
    Integer known = numbers.get(element);
    if (known != null) {
      return known;
    }
    Integer number = ++last;
    numbers.put(element, number);
    elements.put(number, element);
    return number;
  }

  synchronized Element element(Target.Ref ref) {
    Element element = elements.get(ref.number());
    if (element != null) {
      return element;
    }
    if (ref.number() == 0 || ref.number() > last) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "No reply in this workspace has given " + ref + ".",
          "Take a snapshot and use a ref from it.");
    }
    throw new Obstacle(Obstacle.Kind.NAVIGATED, "").toFailure(ref.toString());
  }

  /** Forgets elements that can never come back. Their refs stay stale. */
  synchronized void drop(Predicate<Element> gone) {
    numbers.keySet().removeIf(gone);
    elements.values().removeIf(gone);
  }
}
