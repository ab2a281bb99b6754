package dev.bridle.server;

import dev.bridle.base.Lazy;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import tools.jackson.databind.node.ObjectNode;

/** One tool, as every door sees it. */
public final class Tool {
  /** What a client or a door may assume about a tool. */
  public enum Trait {
    /** Changes nothing in the page or the workspace. */
    READ_ONLY,
    /** May submit, delete or overwrite something. */
    DESTRUCTIVE,
    /** Always callable, but listed only when asked for by name or by "all". */
    OPT_IN
  }

  private final String name;
  private final String description;
  private final Supplier<ObjectNode> input;
  private final Supplier<ObjectNode> brief;
  private final Supplier<ObjectNode> output;
  private final List<String> positional;
  private final Set<Trait> traits;

  public Tool(
      String name,
      String description,
      ObjectNode input,
      ObjectNode brief,
      ObjectNode output,
      List<String> positional,
      Set<Trait> traits) {
    this(name, description, () -> input, () -> brief, () -> output, positional, traits);
  }

  /** Each schema is made when first asked for. A server that has just started needs few of them. */
  public Tool(
      String name,
      String description,
      Supplier<ObjectNode> input,
      Supplier<ObjectNode> brief,
      Supplier<ObjectNode> output,
      List<String> positional,
      Set<Trait> traits) {
    this.name = name;
    this.description = description;
    this.input = new Lazy<>(input);
    this.brief = new Lazy<>(brief);
    this.output = new Lazy<>(output);
    this.positional = positional;
    this.traits = traits;
  }

  public String name() {
    return name;
  }

  public String description() {
    return description;
  }

  /** A flat JSON Schema of all its arguments, each with a description. */
  public ObjectNode input() {
    return input.get();
  }

  /** The same schema in as few tokens as a model needs, for {@code tools/list}. */
  public ObjectNode brief() {
    return brief.get();
  }

  /** A JSON Schema of {@link ToolResult#fields}. */
  public ObjectNode output() {
    return output.get();
  }

  /** The arguments that a command line may give without their flags, in order. */
  public List<String> positional() {
    return positional;
  }

  public Set<Trait> traits() {
    return traits;
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }
}
