package dev.bridle.cli;

/** Exit statuses. */
final class Exit {
  static final int OK = 0;
  static final int FAILED = 1;
  static final int BAD_USAGE = 2;

  private Exit() {}
}
