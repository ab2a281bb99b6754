package dev.bridle.toolset.admin;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.play.OwnVocabulary;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.workspace.News;
import java.time.Duration;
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
    var request =
        new Engine.Request("session", Json.object(), caller, new Cancellation(), Progress.IGNORED);
    var _ =
        engine
            .enter(
                request,
                Duration.ofMinutes(1),
                call -> {
                  boolean open = call.browser().isOpen();
                  call.browser().close(call.deadline());
                  News news = call.workspace().news();
                  // They are the agent's to hear.
                  call.workspace().conclude().notes().forEach(news::add);
                  if (open) {
                    news.add(
                        "A person closed the browser from the console. Logins were kept; refs are stale.");
                  }
                  return open;
                })
            .get();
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
