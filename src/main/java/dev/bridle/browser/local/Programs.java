package dev.bridle.browser.local;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Machine;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The executable for each kind of browser.
 *
 * @param chosen serves for the kind that its name tells, or else for {@code usualKind}
 */
public record Programs(@Nullable Path chosen, String usualKind, Machine machine) {
  public static final String CHROME = "chrome";
  public static final String FIREFOX = "firefox";

  public Programs(@Nullable Path chosen, String usualKind) {
    this(chosen, usualKind, Machine.THIS);
  }

  /** The kind of browser that an executable's name tells of. */
  public static Optional<String> kindOf(Path program) {
    String name = String.valueOf(program.getFileName()).toLowerCase(Locale.ROOT);
    if (name.contains(FIREFOX)) {
      return Optional.of(FIREFOX);
    }
    return Stream.of("chrom", "edge", "brave", "headless_shell").anyMatch(name::contains)
        ? Optional.of(CHROME)
        : Optional.empty();
  }

  public Optional<Path> find(String kind, boolean headed) {
    if (chosen != null && kindOf(chosen).orElse(usualKind).equals(kind)) {
      return Optional.of(chosen);
    }
    return kind.equals(FIREFOX)
        ? FirefoxFinder.find(machine)
        : ChromiumFinder.find(machine, headed);
  }

  Path require(String kind, boolean headed) {
    Path program = find(kind, headed).orElseThrow(() -> missing(kind, headed));
    if (!Machine.isProgram(program)) {
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          program + " is not a program.",
          "Set --browser-path to the browser's executable file.");
    }
    return program;
  }

  private static Failure missing(String kind, boolean headed) {
    String wanted =
        kind.equals(FIREFOX) ? "Firefox" : "Chrome or Chromium" + (headed ? " with a window" : "");
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "No " + wanted + " was found.",
        "Install one (`bridle doctor` says how), or set --browser-path.");
  }
}
