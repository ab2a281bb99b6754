package dev.bridle.config;

/** Browsers that Bridle does not start itself. */
public final class GridKeys {
  static final Section SECTION = new Section();

  static {
    SECTION.declare(
        "grid.url", Types.unavailable("Selenium Grid support"), null, "A Selenium Grid.");
  }

  private GridKeys() {}
}
