package dev.bridle.toolset.admin;

import dev.bridle.action.Call;
import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.play.OwnVocabulary;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import tools.jackson.databind.node.ObjectNode;

/** Bridle's own toolset, which has whatever workspace no other claims. */
public record OwnDialect(Engine engine, Toolset toolset) implements Dialect {
  @Override
  public String name() {
    return "bridle";
  }

  @Override
  public boolean hasOpened(String key, Deadline deadline) {
    return true;
  }

  /** Not by {@code session}, which the caller's policy may deny. */
  @Override
  public void end(Caller caller) {
    var _ =
        Office.inTurn(
            engine, caller, call -> close(call, "A person closed the browser from the console."));
  }

  /** Whether there was a browser, in which case the agent is told why it has gone. */
  static boolean close(Call call, String why) {
    boolean open = call.browser().isOpen();
    if (open) {
      call.browser().close(call.deadline());
      call.workspace().news().add(why + " Refs are stale.");
    }
    return open;
  }

  @Override
  public FlowCheck.Checked check(FlowText flow) {
    return FlowCheck.check(flow, new OwnVocabulary(engine.catalogue(), engine.settings()));
  }

  @Override
  public ObjectNode run(Caller caller, String flow, ObjectNode params) {
    ObjectNode arguments =
        Json.object().put("action", "run").put("name", flow).set("params", params);
    return toolset
        .call(new ToolCall("flow", arguments, caller))
        .fields()
        .withObjectProperty("report");
  }
}
