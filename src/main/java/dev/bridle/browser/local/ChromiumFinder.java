package dev.bridle.browser.local;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the programs that a local browser needs. */
public final class ChromiumFinder {
  private static final List<String> HEADLESS_SHELLS =
      List.of("chromium-headless-shell", "chrome-headless-shell");
  private static final List<String> FULL_BROWSERS =
      List.of(
          "chromium",
          "chromium-browser",
          "google-chrome-stable",
          "google-chrome",
          "microsoft-edge",
          "/opt/google/chrome/chrome",
          "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
          "/Applications/Chromium.app/Contents/MacOS/Chromium");

  private ChromiumFinder() {}

  /** Prefers the headless shell, which starts in half the time, unless a window is wanted. */
  public static Optional<Path> find(boolean headed) {
    return Stream.concat(headed ? Stream.empty() : HEADLESS_SHELLS.stream(), FULL_BROWSERS.stream())
        .flatMap(name -> program(name).stream())
        .findFirst();
  }

  /** A program by its absolute path, or on {@code PATH}, which MCP clients often cut short. */
  static Optional<Path> program(String name) {
    String path = System.getenv().getOrDefault("PATH", "");
    return Stream.concat(
            Stream.of(path.split(File.pathSeparator)), Stream.of("/usr/bin", "/snap/bin"))
        .filter(folder -> !folder.isEmpty())
        .map(folder -> Path.of(folder).resolve(name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }
}
