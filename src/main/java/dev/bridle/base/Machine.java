package dev.bridle.base;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The operating system, as far as finding and starting a program depends on it.
 *
 * @param system as the property {@code os.name} has it
 */
public record Machine(String system, Map<String, String> environment) {
  public static final Machine THIS =
      new Machine(System.getProperty("os.name", ""), System.getenv());

  public boolean isWindows() {
    return system.startsWith("Windows");
  }

  public boolean hasDisplay() {
    return !system.equals("Linux")
        || !variable("DISPLAY").isEmpty()
        || !variable("WAYLAND_DISPLAY").isEmpty();
  }

  /**
   * A program by its absolute path; by its name on {@code PATH}, which MCP clients often cut short;
   * or by its path below one of the folders in which this system installs applications.
   */
  public Optional<Path> program(String name) {
    String file = isWindows() ? name + ".exe" : name;
    return (name.indexOf('/') > 0 ? applicationFolders() : searchPath())
        .flatMap(folder -> below(folder, file).stream())
        .filter(Machine::isProgram)
        .findFirst();
  }

  public static boolean isProgram(Path file) {
    return Files.isRegularFile(file) && Files.isExecutable(file);
  }

  private Stream<String> searchPath() {
    return isWindows()
        ? Stream.of(variable("PATH").replace("\"", "").split(";"))
        : Stream.of((variable("PATH") + ":/usr/bin:/snap/bin:/opt/homebrew/bin").split(":"));
  }

  private Stream<String> applicationFolders() {
    if (isWindows()) {
      return Stream.of("ProgramFiles", "ProgramFiles(x86)", "LocalAppData").map(this::variable);
    }
    return system.startsWith("Mac")
        ? Stream.of("/Applications", variable("HOME") + "/Applications")
        : Stream.of("/opt");
  }

  /** Windows has its variables in any letter case, and PATH is usually Path. */
  private String variable(String name) {
    return environment.keySet().stream()
        .filter(key -> isWindows() ? key.equalsIgnoreCase(name) : key.equals(name))
        .findAny()
        .map(environment::get)
        .orElse("");
  }

  private static Optional<Path> below(String folder, String file) {
    try {
      return folder.isEmpty() ? Optional.empty() : Optional.of(Path.of(folder).resolve(file));
    } catch (InvalidPathException _) {
      return Optional.empty();
    }
  }
}
