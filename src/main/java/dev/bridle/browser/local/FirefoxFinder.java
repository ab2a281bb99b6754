package dev.bridle.browser.local;

import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Firefox. */
public final class FirefoxFinder {
  private FirefoxFinder() {}

  /** Prefers the extended support release: on Ubuntu the other is a snap, which cannot be used. */
  public static Optional<Path> find() {
    return Stream.of(
            "firefox-esr",
            "firefox",
            "/opt/firefox/firefox",
            "/Applications/Firefox.app/Contents/MacOS/firefox")
        .flatMap(name -> ChromiumFinder.program(name).stream())
        .findFirst();
  }
}
