package dev.bridle.page;

import dev.bridle.browser.Point;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a tab's pointer rests, and how it last got somewhere. Points are in the tab's viewport. */
public final class Mouse {
  /**
   * A hover or a drag.
   *
   * @param from null if the pointer had not been in the tab
   * @param glided whether it went in small steps
   * @param nudged whether it was on its target already, and was moved off it first
   * @param clamped whether it stopped short, at the edge of the viewport
   */
  public record Journey(
      @Nullable Point from, Point to, boolean glided, boolean nudged, boolean clamped) {}

  private @Nullable Point place;
  private @Nullable Journey last;

  public Optional<Point> place() {
    return Optional.ofNullable(place);
  }

  public void restAt(@Nullable Point point) {
    place = point;
  }

  public void note(Journey journey) {
    last = journey;
  }

  /** The latest, which can be taken once. */
  public Optional<Journey> takeJourney() {
    Optional<Journey> taken = Optional.ofNullable(last);
    last = null;
    return taken;
  }
}
