package dev.bridle.config;

import java.nio.file.Path;
import java.util.Map;

/** Where this operating system keeps a user's files. */
public final class Platform {
  private Platform() {}

  static Path home(Map<String, String> environment) {
    return directory(environment, "HOME", Path.of(System.getProperty("user.home")));
  }

  /** Where other programs keep their settings and profiles. */
  public static Path applicationData(Map<String, String> environment) {
    return usualDirectory(environment, "XDG_CONFIG_HOME", ".config");
  }

  static Path dataDirectory(Map<String, String> environment) {
    return bridleDirectory(environment, "XDG_DATA_HOME", ".local/share");
  }

  static Path configFile(Map<String, String> environment) {
    return bridleDirectory(environment, "XDG_CONFIG_HOME", ".config").resolve("config.yaml");
  }

  private static Path bridleDirectory(
      Map<String, String> environment, String variable, String unixFolder) {
    return usualDirectory(environment, variable, unixFolder).resolve("bridle");
  }

  private static Path usualDirectory(
      Map<String, String> environment, String variable, String unixFolder) {
    String system = System.getProperty("os.name");
    Path home = home(environment);
    Path usual;
    if (system.startsWith("Mac")) {
      usual = home.resolve("Library/Application Support");
    } else if (system.startsWith("Windows")) {
      usual = directory(environment, "LOCALAPPDATA", home.resolve("AppData/Local"));
    } else {
      usual = home.resolve(unixFolder);
    }
    return directory(environment, variable, usual);
  }

  /** The XDG specification says to ignore a relative path. */
  private static Path directory(Map<String, String> environment, String variable, Path otherwise) {
    Path given = Path.of(environment.getOrDefault(variable, ""));
    return given.isAbsolute() ? given : otherwise;
  }
}
