package dev.bridle.server;

import static java.util.stream.Collectors.joining;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.List;
import java.util.Optional;

/**
 * Which tools a connection sees and which it may call, both in the toolset's order.
 *
 * @param callable includes everything listed
 */
public record ToolSelection(List<Tool> listed, List<Tool> callable) {
  private static final String ALL = "all";

  /** No names lists all but the opt-in tools; "all" lists every tool; names keep only those. */
  public static ToolSelection of(Toolset toolset, List<String> names) {
    List<Tool> tools = toolset.tools();
    List<Tool> usual = tools.stream().filter(tool -> !tool.is(Tool.Trait.OPT_IN)).toList();
    return new ToolSelection(usual, tools).select(names);
  }

  /** As {@link #of}, but choosing only among the tools that are callable here. */
  public ToolSelection select(List<String> names) {
    for (String name : names) {
      if (!name.equals(ALL) && find(name).isEmpty()) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "The tool selection names " + Faults.quote(name) + ", which is not on offer.",
            "Give \"all\", or choose from: " + callableNames() + ".");
      }
    }
    if (names.isEmpty()) {
      return this;
    }
    List<Tool> chosen =
        names.contains(ALL)
            ? callable
            : callable.stream().filter(tool -> names.contains(tool.name())).toList();
    return new ToolSelection(chosen, chosen);
  }

  public Optional<Tool> find(String name) {
    return callable.stream().filter(tool -> tool.name().equals(name)).findFirst();
  }

  /** As {@link #find(String)}, and then among the caller's own. */
  public Optional<Tool> find(String name, Toolset toolset, Caller caller) {
    return find(name)
        .or(() ->
            toolset.own(callable, caller).stream()
                .filter(tool -> tool.name().equals(name))
                .findFirst());
  }

  /** The failure for a call to a tool that {@link #find} does not know. */
  public Failure unknown(String name) {
    return new Failure(
        ErrorCode.NOT_FOUND,
        "There is no tool " + Faults.quote(name) + " here.",
        "Use one of: " + callableNames() + ".");
  }

  private String callableNames() {
    return callable.stream().map(Tool::name).collect(joining(", "));
  }
}
