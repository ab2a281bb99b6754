package dev.bridle.browser.local;

import dev.bridle.base.Machine;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Firefox. */
public final class FirefoxFinder {
  private FirefoxFinder() {}

  /** Prefers the extended support release: on Ubuntu the other is a snap, which cannot be used. */
  public static Optional<Path> find() {
    return find(Machine.THIS);
  }

  static Optional<Path> find(Machine machine) {
    return Stream.of(
            "firefox-esr",
            "firefox",
            "firefox/firefox",
            "Firefox.app/Contents/MacOS/firefox",
            "Mozilla Firefox/firefox")
        .flatMap(name -> machine.program(name).stream())
        .findFirst();
  }
}
