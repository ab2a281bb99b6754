package dev.bridle.config;

/** What is wrong with a value that {@link Fields} reads. */
final class Flaw extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** {@code why} is a clause, and repeats nothing secret. */
  Flaw(String why) {
    super(why);
  }
}
