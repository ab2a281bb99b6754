package dev.bridle.toolset.workspace;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.toolset.admin.Dialect;
import dev.bridle.workspace.Glance;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** What the console does in this toolset's workspaces, by its own tools. */
public record WorkspaceDialect(Engine engine, Toolset toolset) implements Dialect {
  @Override
  public String name() {
    return "workspace";
  }

  @Override
  public boolean hasOpened(String key, Deadline deadline) {
    return engine
        .workspaces()
        .roster()
        .store()
        .records()
        .get(Desk.FORMAT, key, deadline)
        .isPresent();
  }

  @Override
  public void end(Caller caller) {
    call("end_browser", Json.object(), caller);
  }

  @Override
  public FlowCheck.Checked check(FlowText flow) {
    return FlowCheck.check(flow, Flows.VOCABULARY);
  }

  @Override
  public ObjectNode run(Caller caller, String flow, ObjectNode params) {
    boolean live =
        engine
            .workspaces()
            .roster()
            .find(
                caller.subject(),
                Objects.requireNonNull(caller.workspace()),
                Deadline.in(Duration.ofSeconds(10)))
            .filter(Glance::live)
            .isPresent();
    if (!live) {
      call("open_session", Json.object(), caller);
    }
    return call("run_flow", Json.object().put("name", flow).set("params", params), caller);
  }

  private ObjectNode call(String tool, ObjectNode arguments, Caller caller) {
    Caller named = caller.saying(Map.of("x-workspace", Objects.requireNonNull(caller.workspace())));
    return toolset.call(new ToolCall(tool, arguments, named)).fields();
  }
}
