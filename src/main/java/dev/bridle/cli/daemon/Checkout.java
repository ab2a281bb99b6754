package dev.bridle.cli.daemon;

import java.nio.file.Path;
import java.util.Optional;

/** The folder that the launcher ran from. */
public final class Checkout {
  private Checkout() {}

  /** Empty if the jar was started without the launcher. */
  public static Optional<Path> file(String name) {
    return Optional.ofNullable(System.getProperty("bridle.home")).map(home -> Path.of(home, name));
  }
}
