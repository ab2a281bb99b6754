package dev.bridle.server;

import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * One tool, as every door sees it.
 *
 * @param input a flat JSON Schema of all its arguments, each with a description
 * @param brief the same schema in as few tokens as a model needs, for {@code tools/list}
 * @param output a JSON Schema of {@link ToolResult#fields}
 * @param positional the arguments that a command line may give without their flags, in order
 */
public record Tool(
    String name,
    String description,
    ObjectNode input,
    ObjectNode brief,
    ObjectNode output,
    List<String> positional,
    Set<Trait> traits) {

  /** What a client or a door may assume about a tool. */
  public enum Trait {
    /** Changes nothing in the page or the workspace. */
    READ_ONLY,
    /** May submit, delete or overwrite something. */
    DESTRUCTIVE,
    /** Always callable, but listed only when asked for by name or by "all". */
    OPT_IN
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
