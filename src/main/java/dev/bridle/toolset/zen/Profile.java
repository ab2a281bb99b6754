package dev.bridle.toolset.zen;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A group of tools, and the options that all of them take. */
enum Profile {
  CORE("Navigation, reading, input, waits, screenshots and tabs."),
  EXTRA("Further tools of agent-browser: frames, find, state, dialogs, touch and the console."),
  FIREFOX("Locating, revealing, ranges and media. None relies on eval.");

  private final String description;

  Profile(String description) {
    this.description = description;
  }

  String description() {
    return description;
  }

  List<Param> common() {
    List<Param> common = new ArrayList<>();
    common.add(
        Param.text(
            "session", "Left out: the user's own tab and logins. A name: a container of its own."));
    common.add(Param.text("namespace", "Sets apart sessions of the same name."));
    String timeout = "For the whole call.";
    if (this == FIREFOX) {
      common.add(Param.integer("timeoutMs", 1, 120_000, timeout).orElse(15_000));
      return common;
    }
    common.add(Param.integer("timeoutMs", 1, Job.LONGEST_MILLIS, timeout).orElse(120_000));
    common.add(Param.unsupported("allowedDomains", "array"));
    common.add(
        Param.unsupported("restore", "string")
            .with(schema -> schema.putArray("type").add("boolean").add("string")));
    Stream.of("restoreSave", "restoreCheckUrl", "restoreCheckText", "restoreCheckFn", "caCert")
        .forEach(name -> common.add(Param.unsupported(name, "string")));
    common.add(Param.unsupported("clearCaCert", "boolean"));
    common.add(
        Param.unsupported("idleTimeout", "string")
            .with(schema -> schema.putArray("type").add("string").add("integer")));
    common.add(Param.unsupported("extraArgs", "array"));
    return common;
  }
}
