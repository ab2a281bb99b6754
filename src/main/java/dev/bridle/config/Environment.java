package dev.bridle.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Settings in {@code BRIDLE_…} variables. An empty variable counts as unset. */
public final class Environment {
  private static final Set<String> READ_BY_LAUNCHER =
      Set.of("BRIDLE_JAVA_OPTIONS", "BRIDLE_INSTALL", "BRIDLE_MIRROR");

  private Environment() {}

  /** The variables that look like settings but are none, probably by a slip of the pen. */
  public static List<String> strays(Map<String, String> environment) {
    return environment.keySet().stream()
        .filter(name -> name.startsWith("BRIDLE_") && !READ_BY_LAUNCHER.contains(name))
        .filter(name -> Keys.all().stream().noneMatch(key -> key.variables().contains(name)))
        .sorted()
        .toList();
  }

  /** For a service named bridle or redis, Kubernetes sets {@code …_PORT} to its tcp:// address. */
  static boolean isSet(String variable, Map<String, String> environment) {
    String text = environment.getOrDefault(variable, "");
    return !text.isEmpty() && !(variable.endsWith("_PORT") && text.startsWith("tcp://"));
  }

  static List<Given> read(Map<String, String> environment) {
    List<Given> values = new ArrayList<>();
    Path base = Path.of("").toAbsolutePath();
    for (Setting<?> setting : Keys.all()) {
      for (String variable : setting.variables().reversed()) {
        if (isSet(variable, environment)) {
          String text = environment.getOrDefault(variable, "");
          values.add(new Given(setting, text, "the variable " + variable, base));
        }
      }
    }
    return values;
  }
}
