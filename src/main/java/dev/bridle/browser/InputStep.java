package dev.bridle.browser;

/** One thing that a hand does. The driver remembers the pointer's place and what is held down. */
public sealed interface InputStep {
  /** Some drivers aim at the tab and some at the frame, so a move gives the point in both. */
  record Move(Point inTab, BrowserFrame frame, Point inFrame) implements InputStep {}

  /** {@code count} is 2 for the second press of a double click. */
  record Press(Button button, int count) implements InputStep {}

  record Release(Button button, int count) implements InputStep {}

  record Wheel(double right, double down) implements InputStep {}

  /** {@code key} is as in {@code KeyboardEvent.key}: a name, or one character. */
  record KeyDown(String key) implements InputStep {}

  record KeyUp(String key) implements InputStep {}

  /** Text that arrives whole, as from an input method. */
  record Insert(String text) implements InputStep {}

  /** A mouse button. */
  enum Button {
    LEFT,
    RIGHT,
    MIDDLE
  }
}
