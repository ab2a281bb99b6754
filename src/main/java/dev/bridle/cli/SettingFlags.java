package dev.bridle.cli;

import dev.bridle.config.Given;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Settings as flags. */
final class SettingFlags {
  private SettingFlags() {}

  /**
   * Moves the well-formed setting flags at the start of a line into {@code taken}, and gives the
   * rest. This reads the flags before a command, and lets {@code bridle mcp} start without picocli.
   */
  static List<String> takeLeading(List<String> line, List<Given> taken) {
    int next = 0;
    while (next < line.size()) {
      String[] parts = line.get(next).split("=", 2);
      Setting<?> setting = withFlag(parts[0]).orElse(null);
      if (setting == null) {
        break;
      }
      boolean valueFollows =
          next + 1 < line.size() && line.get(next + 1).matches("(?i)true|false|yes|no|on|off|1|0|");
      if (parts.length == 2 || (setting.is(Type.Kind.SWITCH) && !valueFollows)) {
        taken.add(Given.byFlag(setting, parts[0], parts.length == 2 ? parts[1] : "true"));
        next++;
      } else if (next + 1 < line.size() && !line.get(next + 1).startsWith("--")) {
        taken.add(Given.byFlag(setting, parts[0], line.get(next + 1)));
        next += 2;
      } else {
        throw lacksValue(parts[0], setting);
      }
    }
    return line.subList(next, line.size());
  }

  /** Adds every setting, by those of its flags that the command does not already use. */
  static void addTo(CommandSpec command, boolean hidden) {
    addTo(command, Keys.all(), hidden);
  }

  static void addTo(CommandSpec command, List<Setting<?>> settings, boolean hidden) {
    for (Setting<?> setting : settings) {
      List<String> free =
          setting.flags().stream().filter(flag -> !command.optionsMap().containsKey(flag)).toList();
      if (free.isEmpty()) {
        continue;
      }
      OptionSpec.Builder option =
          OptionSpec.builder(free.toArray(String[]::new))
              .description(setting.doc())
              .hidden(hidden)
              .userObject(setting);
      if (setting.is(Type.Kind.SWITCH)) {
        Grammar.makeSwitch(option);
      } else {
        option.type(String.class).paramLabel(setting.type().label());
      }
      if (!setting.type().choices().isEmpty()) {
        Grammar.offer(option, setting.key(), setting.type().choices());
      }
      command.addOption(option.build());
    }
  }

  static List<Given> given(ParseResult parsed) {
    List<Given> flags = new ArrayList<>();
    for (OptionSpec option : parsed.matchedOptionsSet()) {
      if (option.userObject() instanceof Setting<?> setting) {
        String flag = String.join(" or ", option.names());
        String text = option.getValue();
        if (text.startsWith("--")) {
          throw lacksValue(flag, setting);
        }
        flags.add(Given.byFlag(setting, flag, text));
      }
    }
    return flags;
  }

  private static UsageError lacksValue(String flag, Setting<?> setting) {
    return new UsageError(flag + " needs a value.", "Allowed: " + setting.type().allowed() + ".");
  }

  private static Optional<Setting<?>> withFlag(String flag) {
    return flag.startsWith("--")
        ? Keys.all().stream().filter(setting -> setting.flags().contains(flag)).findFirst()
        : Optional.empty();
  }
}
