package dev.bridle.page;

/** Whoever answers for a step: hears of input before a page gets it, and may stop it. */
public interface Overseer {
  /** For input that is Bridle's own. */
  Overseer NOBODY = new Overseer() {};

  /** Whether input has to be judged, which costs a question to the page each time. */
  default boolean confirms() {
    return false;
  }

  /** Whether a control that is called this does something that should be confirmed. */
  default boolean isWeighty(String caption) {
    return false;
  }

  /**
   * Returns if the deed may be done, and throws if not.
   *
   * @param deed completes "The agent wants to …"
   * @param setting what helps a person to judge, and may change without making it another deed
   * @return whether a person was asked just now, so that the page may have changed meanwhile
   */
  default boolean confirm(String deed, String setting) {
    return false;
  }

  /** This text is meant for a password field, so it must not be written down. */
  default void withhold(String text) {}
}
