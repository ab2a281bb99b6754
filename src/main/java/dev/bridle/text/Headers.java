package dev.bridle.text;

import java.util.Optional;

/** The rules that keep a header's text within its header. */
public final class Headers {
  private Headers() {}

  /** Why this is no header, if it is not. Neither a value nor a malformed name is repeated. */
  public static Optional<String> flaw(String name, String value) {
    if (!name.matches("[A-Za-z0-9!#$%&'*+.^_`|~-]{1,100}")) {
      return Optional.of("a header's name is empty, too long, or holds a space or punctuation");
    }
    return value.chars().allMatch(letter -> letter == '\t' || (letter >= ' ' && letter <= '~'))
        ? Optional.empty()
        : Optional.of("the value of " + name + " holds a line break or is not printable ASCII");
  }
}
