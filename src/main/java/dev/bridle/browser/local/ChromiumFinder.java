package dev.bridle.browser.local;

import dev.bridle.base.Machine;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Chromium, or a browser that is made from it. */
public final class ChromiumFinder {
  private static final List<String> HEADLESS_SHELLS =
      List.of("chromium-headless-shell", "chrome-headless-shell");
  private static final List<String> FULL_BROWSERS =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome-stable",
          "google-chrome",
          "google/chrome/chrome",
          "Google Chrome.app/Contents/MacOS/Google Chrome",
          "Chromium.app/Contents/MacOS/Chromium",
          "Google/Chrome/Application/chrome",
          "Chromium/Application/chrome",
          "microsoft-edge",
          "Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
          "Microsoft/Edge/Application/msedge");

  private ChromiumFinder() {}

  /** Prefers the headless shell, which starts in half the time, unless a window is wanted. */
  public static Optional<Path> find(boolean headed) {
    return find(Machine.THIS, headed);
  }

  static Optional<Path> find(Machine machine, boolean headed) {
    return Stream.concat(headed ? Stream.empty() : HEADLESS_SHELLS.stream(), FULL_BROWSERS.stream())
        .flatMap(name -> machine.program(name).stream())
        .findFirst();
  }
}
