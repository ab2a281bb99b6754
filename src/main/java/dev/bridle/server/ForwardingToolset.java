package dev.bridle.server;

import dev.bridle.base.Caller;
import dev.bridle.server.library.Library;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/**
 * A toolset that is another but for what a subclass overrides. {@link #call} and the offer of a
 * list are made of the other methods, and so are not passed on.
 */
public abstract class ForwardingToolset implements Toolset {
  private final Toolset inner;

  protected ForwardingToolset(Toolset inner) {
    this.inner = inner;
  }

  @Override
  public String instructions() {
    return inner.instructions();
  }

  @Override
  public List<Tool> tools() {
    return inner.tools();
  }

  @Override
  public Library library() {
    return inner.library();
  }

  @Override
  public Optional<Tool> tool(String name) {
    return inner.tool(name);
  }

  @Override
  public Optional<Tool> offer(Tool tool, Caller caller) {
    return inner.offer(tool, caller);
  }

  @Override
  public List<Tool> own(List<Tool> usable, Caller caller) {
    return inner.own(usable, caller);
  }

  @Override
  public void checkForm(String tool, ObjectNode arguments) {
    inner.checkForm(tool, arguments);
  }

  @Override
  public Accepted accept(ToolCall call) {
    return inner.accept(call);
  }

  @Override
  public void close() {
    inner.close();
  }
}
