package dev.bridle.server;

import dev.bridle.base.Caller;
import dev.bridle.server.library.Library;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A vocabulary of tools. Every door is generated from one, and knows nothing else. */
public interface Toolset extends AutoCloseable {
  /** A few sentences that tell a model how the tools fit together. */
  String instructions();

  /** Every tool that can be called, in a fixed order. Asking starts nothing. */
  List<Tool> tools();

  /** Its resources, prompts and skills. Asked often, so made once; asking starts nothing. */
  default Library library() {
    return Library.NONE;
  }

  /** One of {@link #tools}, which may be quicker to get than all. */
  default Optional<Tool> tool(String name) {
    return tools().stream().filter(tool -> tool.name().equals(name)).findAny();
  }

  /** One of {@link #tools} as it is listed for this caller; empty if policy forbids it. */
  default Optional<Tool> offer(Tool tool, Caller caller) {
    return Optional.of(tool);
  }

  default List<Tool> offer(List<Tool> tools, Caller caller) {
    List<Tool> usable = tools.stream().flatMap(tool -> offer(tool, caller).stream()).toList();
    return Stream.concat(usable.stream(), own(usable, caller).stream()).toList();
  }

  /** Tools that only this caller has, beside those that it may use of {@link #tools}. */
  default List<Tool> own(List<Tool> usable, Caller caller) {
    return List.of();
  }

  /**
   * For a toolset whose clients expect malformed arguments to be an error of the protocol, and not
   * a result.
   *
   * @throws dev.bridle.base.Failure if they are malformed
   */
  default void checkForm(String tool, ObjectNode arguments) {}

  /**
   * Runs one of {@link #tools}, and returns by the call's deadline. Safe from many threads; calls
   * in one workspace run in the order in which they entered {@link #accept}.
   *
   * @throws dev.bridle.base.Failure for anything that the caller should be told
   */
  default ToolResult call(ToolCall call) {
    return accept(call).run();
  }

  /**
   * Takes the call's place in its workspace's queue, without blocking and without throwing. A door
   * that reads calls from one stream accepts them on the reading thread, to keep their order, and
   * then must run each, on any thread.
   */
  Accepted accept(ToolCall call);

  /** Ends whatever the tools started. */
  @Override
  void close();

  /** A call that has its place. */
  @FunctionalInterface
  interface Accepted {
    /** See {@link Toolset#call}. */
    ToolResult run();
  }
}
