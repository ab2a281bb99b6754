package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.DocumentGone;
import java.util.List;
import java.util.Optional;

/**
 * The frame of a tab that scripts run in and "first" targets are sought in: the top one, until
 * another is entered. When an entered frame goes, or a page around it does, the scope is the top
 * again.
 */
public final class Scope {
  /** An iframe element, in terms that hold on any connection. */
  public record Door(String document, int element) {}

  private final Tab tab;

  /** From the outside in. */
  private List<Door> doors = List.of();

  Scope(Tab tab) {
    this.tab = tab;
  }

  public Frame frame(Deadline deadline) {
    Frame frame = tab.top();
    for (Door door : doors) {
      Optional<Frame> inner = behind(new Element(frame, door.document(), door.element()), deadline);
      if (inner.isEmpty()) {
        leaveAll();
        return tab.top();
      }
      frame = inner.get();
    }
    return frame;
  }

  /** As last known, if the page cannot be asked. */
  public boolean isInner(Deadline deadline) {
    try {
      frame(deadline);
    } catch (Failure _) {
      // As last known.
    }
    return !doors.isEmpty();
  }

  /** False if the element holds no frame. */
  public boolean enter(Element holder, Deadline deadline) {
    Optional<Frame> inner = holder.frame().child(holder.number(), deadline);
    inner.ifPresent(frame ->
        doors =
            frame.owners().reversed().stream()
                .map(owner -> new Door(owner.document(), owner.number()))
                .toList());
    return inner.isPresent();
  }

  public void leave() {
    doors = doors.subList(0, Math.max(0, doors.size() - 1));
  }

  public void leaveAll() {
    doors = List.of();
  }

  List<Door> doors() {
    return doors;
  }

  void follow(List<Door> others) {
    doors = others;
  }

  private static Optional<Frame> behind(Element holder, Deadline deadline) {
    try {
      holder.call("describe", deadline);
      return holder.frame().child(holder.number(), deadline);
    } catch (Obstacle | DocumentGone _) {
      return Optional.empty();
    }
  }
}
