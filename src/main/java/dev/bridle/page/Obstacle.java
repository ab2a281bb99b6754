package dev.bridle.page;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.Locale;

/** Why an element cannot be acted on just now. A new kind does not compile until it has advice. */
public final class Obstacle extends Failure {
  private static final long serialVersionUID = 1L;
  private static final String LOOK_AGAIN = "Take a snapshot and use a ref from it.";

  /** What the page script can find in the way. */
  public enum Kind {
    DETACHED,
    RECYCLED,
    NAVIGATED,
    HIDDEN,
    OFFSCREEN,
    OPTION,
    COVERED,
    UNTOUCHABLE,
    INERT,
    MOVING,
    MISSED,
    DISABLED,
    DISABLED_OPTION,
    READONLY,
    VALUELESS,
    FILE,
    UNFOCUSABLE,
    FORMAT,
    NO_OPTION,
    SYNTAX,
    CONCEALED;

    static Kind named(String name) {
      return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    /** The element is no more, though a locator may find its successor. */
    public boolean isStale() {
      return this == DETACHED || this == RECYCLED || this == NAVIGATED;
    }

    /** Pages clear these by themselves, so they are waited out. */
    boolean mayClear() {
      return compareTo(HIDDEN) >= 0 && compareTo(DISABLED) <= 0 && this != OPTION;
    }
  }

  private final Kind kind;
  private final String detail;

  public Obstacle(Kind kind, String detail) {
    this(kind, detail, word(kind, detail, "The element"));
  }

  private Obstacle(Kind kind, String detail, Failure worded) {
    super(worded.code(), worded.message(), "");
    this.kind = kind;
    this.detail = detail;
  }

  public Kind kind() {
    return kind;
  }

  /** The failure to give a caller, who knows the element as {@code subject}. */
  public Failure toFailure(String subject) {
    Failure worded = word(kind, detail, subject);
    return new Failure(worded.code(), worded.message(), "", this);
  }

  private static Failure word(Kind kind, String detail, String it) {
    return switch (kind) {
      case DETACHED ->
          new Failure(ErrorCode.STALE_REF, it + " is no longer in the page.", LOOK_AGAIN);
      case RECYCLED ->
          new Failure(
              ErrorCode.STALE_REF, it + " is in a row that now shows another item.", LOOK_AGAIN);
      case NAVIGATED ->
          new Failure(ErrorCode.STALE_REF, it + " belongs to a page that is gone.", LOOK_AGAIN);
      case HIDDEN ->
          new Failure(
              ErrorCode.NOT_VISIBLE,
              it + " is hidden.",
              "Open or hover what reveals it, then retry.");
      case OFFSCREEN ->
          new Failure(
              ErrorCode.NOT_VISIBLE,
              it + " cannot be scrolled into view.",
              "Open what reveals it, or enlarge the window with session.");
      case OPTION ->
          new Failure(
              ErrorCode.NOT_VISIBLE,
              it + " is an option of a closed list.",
              "Use fill on the list.");
      case COVERED ->
          new Failure(
              ErrorCode.COVERED, it + " lies under " + detail + ".", "Dismiss that, then retry.");
      case UNTOUCHABLE ->
          new Failure(
              ErrorCode.COVERED,
              it + " lets the pointer through to " + detail + ".",
              "Act on that instead.");
      case INERT ->
          new Failure(
              ErrorCode.COVERED,
              it + " is in a part of the page that is inert.",
              "Close the dialog or menu that is open, then retry.");
      case MOVING ->
          new Failure(
              ErrorCode.TIMEOUT, it + " never stopped moving.", "Retry, or raise timeout_ms.");
      case MISSED ->
          new Failure(
              ErrorCode.COVERED,
              it
                  + " was not under the pointer when it came down, but "
                  + detail
                  + " was; that click was stopped.",
              "Take a snapshot to see what is in the way.");
      case DISABLED ->
          new Failure(
              ErrorCode.DISABLED,
              it + " is disabled.",
              "Do what the page asks for first, then retry.");
      case DISABLED_OPTION ->
          new Failure(
              ErrorCode.DISABLED,
              "The option " + detail + " of " + it + " is disabled.",
              "Choose another.");
      case READONLY ->
          new Failure(
              ErrorCode.NOT_EDITABLE, it + " is read-only.", "Look for a control that changes it.");
      case VALUELESS ->
          new Failure(
              ErrorCode.NOT_EDITABLE, it + " is not a field.", "Target a field, or use click.");
      case FILE -> new Failure(ErrorCode.NOT_EDITABLE, it + " takes files.", "Use upload.");
      case UNFOCUSABLE ->
          new Failure(
              ErrorCode.NOT_EDITABLE,
              it + " does not take the focus, so keys would go elsewhere.",
              "Click it, and see what appears.");
      case FORMAT ->
          new Failure(
              ErrorCode.NOT_APPLIED, it + " cannot hold that value.", "Give " + detail + ".");
      case NO_OPTION ->
          new Failure(
              ErrorCode.NOT_FOUND,
              it + " has no option " + detail + ".",
              "Give an option's label or value.");
      case CONCEALED ->
          new Failure(
              ErrorCode.BLOCKED,
              it + " tests a part of something in which this page has a secret.",
              "Use a ref, label=, text= or a selector that compares whole values.");
      case SYNTAX ->
          new Failure(
              ErrorCode.INVALID_ARGUMENT,
              it + " is not valid " + detail + ".",
              "Correct it, or use a ref, label= or text=.");
    };
  }
}
