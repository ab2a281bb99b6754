package dev.bridle.toolset.workspace;

import dev.bridle.action.Arguments;
import dev.bridle.base.Caller;
import dev.bridle.server.Faults;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Which workspace a caller means.
 *
 * @param by query, header or stdio
 */
record Naming(String name, String by) {
  static final String GLOBAL = "global";
  static final String STDIO = "stdio";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final String HOW =
      "Add ?workspace=NAME to the URL, or send the header X-Workspace: NAME.";

  /** Empty if the caller names none. */
  static Optional<Naming> find(Caller caller) {
    if (STDIO.equals(caller.workspace())) {
      return Optional.of(new Naming(STDIO, STDIO));
    }
    Arguments.require(
        !caller.hints().containsKey("?session"),
        "?session= is retired.",
        "Use ?workspace= in its place.");
    Arguments.require(
        !caller.hints().containsKey("x-session-key"),
        "The header X-Session-Key is retired.",
        "Use X-Workspace in its place.");
    String query = caller.hints().getOrDefault("?workspace", "").strip();
    String header = caller.hints().getOrDefault("x-workspace", "").strip();
    Arguments.require(
        query.isEmpty() || header.isEmpty(),
        "The request names a workspace twice, in ?workspace= and in X-Workspace.",
        "Keep one.");
    if (query.isEmpty() && header.isEmpty()) {
      return Optional.empty();
    }
    String name = checked("workspace", query + header);
    // In any letter case: some disks would take Global for the folder of global.
    Arguments.require(
        !name.equalsIgnoreCase(STDIO) && !name.equalsIgnoreCase(GLOBAL),
        "The workspace name " + Faults.quote(name) + " is reserved.",
        "Choose another.");
    return Optional.of(new Naming(name, query.isEmpty() ? "header" : "query"));
  }

  static Naming of(Caller caller, Offered.Needs needs) {
    Optional<Naming> naming = find(caller);
    Arguments.require(
        naming.isPresent() || needs == Offered.Needs.NOTHING,
        "This request names no workspace.",
        HOW + " Choose any name, and keep to it: it leads to your browser, flows and files.");
    return naming.orElse(new Naming(GLOBAL, ""));
  }

  /** The name of a workspace or a flow, trimmed. */
  static String checked(String kind, String given) {
    String name = given.strip();
    Arguments.require(
        NAME.matcher(name).matches(),
        Faults.quote(name) + " is not a " + kind + " name.",
        "Use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
    return name;
  }
}
