package dev.bridle.browser;

/** One line of a request's or a response's head. */
public record Header(String name, String value) {
  /** Its value may be a login. */
  @Override
  public String toString() {
    return name;
  }
}
