package dev.bridle.config;

import java.util.List;

/** Flows and workflows. */
public final class FlowKeys {
  static final Section SECTION = new Section();

  public static final Setting<List<String>> ENV =
      SECTION.declare(
          "flows.env",
          Types.list("names of environment variables", "[A-Za-z_][A-Za-z0-9_]*"),
          null,
          "The only variables that a bflow workflow's {{env.NAME}} may read. Without it, any but Bridle's own.");

  private FlowKeys() {}

  public static boolean mayRead(String variable, Settings settings) {
    boolean own =
        variable.startsWith("BRIDLE_")
            || PlainVariables.isSetting(variable, settings)
            || Keys.all().stream().anyMatch(setting -> setting.variables().contains(variable));
    return !own
        && settings
            .find(ENV)
            .map(names -> names.stream().anyMatch(variable::equalsIgnoreCase))
            .orElse(true);
  }
}
