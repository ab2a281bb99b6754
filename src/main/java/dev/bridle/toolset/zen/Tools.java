package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.ZenTool.Kind.READS;

import dev.bridle.base.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** All the tools, by profile. */
final class Tools {
  /** The release of agent-browser whose names and arguments these are. */
  private static final String UPSTREAM = "0.36.0";

  private Tools() {}

  static List<ZenTool> all() {
    var profiles =
        new ZenTool(
            CORE,
            "tools_profiles",
            READS,
            "Which tools there are, by profile.",
            "activeProfiles, profiles, tools, upstream",
            _ -> profiles());
    return Stream.of(
            List.of(profiles),
            PageTools.all(),
            InputTools.all(),
            QueryTools.all(),
            TabTools.all(),
            MediaTools.all())
        .flatMap(List::stream)
        .sorted(Comparator.comparing(ZenTool::profile))
        .toList();
  }

  static Param selector(String description) {
    return Param.text(
        "selector", description + " A ref (@e3), xpath=, or CSS, whose first match counts.");
  }

  /**
   * Every tool is listed and can be called. Of agent-browser's profiles, only core is whole here.
   */
  private static ObjectNode profiles() {
    ObjectNode data = Json.object();
    data.putArray("activeProfiles").add("core");
    List<ZenTool> all = all();
    for (Profile profile : Profile.values()) {
      ObjectNode entry =
          data.withArrayProperty("profiles")
              .addObject()
              .put("name", profile.name().toLowerCase(Locale.ROOT))
              .put("enabled", true);
      all.stream()
          .filter(tool -> tool.profile() == profile)
          .map(ZenTool::name)
          .forEach(entry.putArray("tools")::add);
      entry.put("description", profile.description());
    }
    all.stream().map(ZenTool::name).forEach(data.putArray("tools")::add);
    data.putObject("upstream").put("revision", "v" + UPSTREAM).put("version", UPSTREAM);
    return data;
  }
}
