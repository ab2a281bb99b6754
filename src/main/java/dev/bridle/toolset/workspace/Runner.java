package dev.bridle.toolset.workspace;

import dev.bridle.action.Engine;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.Toolset.Accepted;
import dev.bridle.workspace.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Takes an operation to its workspace, whichever door it came by. */
final class Runner {
  /** What any result from a workspace may have. */
  public record Notes(
      @Doc("What else happened: downloads, new tabs, a browser that was replaced.")
          @Nullable List<String> notes) {}

  private final Engine engine;
  private final BiFunction<ToolCall, Accepted, Accepted> watcher;

  Runner(Engine engine, BiFunction<ToolCall, Accepted, Accepted> watcher) {
    this.engine = engine;
    this.watcher = watcher;
  }

  /** As {@link Toolset#accept}. Over REST, unknown arguments are ignored. */
  Accepted accept(Described<?> operation, ToolCall request, boolean overRest) {
    Accepted accepted = watcher.apply(request, enter(operation, request, overRest));
    return () -> {
      try {
        return accepted.run();
      } catch (Failure e) {
        throw Errors.worded(e, "");
      }
    };
  }

  private Accepted enter(Described<?> operation, ToolCall request, boolean overRest) {
    try {
      Offered offered = operation.offered();
      var errand =
          new Job.Errand(engine, request, Naming.of(request.caller(), offered.needs()), overRest);
      Described.Order order =
          overRest ? operation.bindKnown(request.arguments()) : operation.bind(request.arguments());
      if (offered.needs().compareTo(Offered.Needs.TURN) < 0) {
        var job = new Job(errand, order, null);
        return () -> {
          prolong(job);
          return result(job.run(), job);
        };
      }
      return engine.enter(
              new Engine.Request(
                  offered.name(),
                  request.arguments(),
                  request.caller().in(errand.naming().name()),
                  request.cancellation(),
                  request.progress(),
                  request.consent(),
                  request.arrivedNanos()),
              Duration.ofMinutes(offered.minutes()).plusSeconds(order.shared().waitTimeout()),
              call ->
                  call.workspace()
                      .logins()
                      .onlyWhenAsked(() -> inTurn(new Job(errand, order, call))))
          ::get;
    } catch (Failure e) {
      return () -> {
        throw Errors.ofStep(e);
      };
    }
  }

  private static ToolResult inTurn(Job job) {
    Workspace workspace = job.call().workspace();
    Desk.keepAlive(job.call());
    prolong(job);
    ObjectNode fields;
    try {
      fields = job.run();
    } catch (RuntimeException e) {
      List<String> notes = Errors.notes(workspace.conclude().notes());
      throw e instanceof Failure failure ? Errors.worded(failure, String.join(" ", notes)) : e;
    }
    List<String> notes = Errors.notes(workspace.conclude().notes());
    return result(fields.setAll(Shape.write(new Notes(notes.isEmpty() ? null : notes))), job);
  }

  /** Every call restarts the workspace's time. One that uses its browser does so by itself. */
  private static void prolong(Job job) {
    if (job.operation().needs() != Offered.Needs.PAGE && !job.workspace().equals(Naming.GLOBAL)) {
      job.engine().workspaces().prolong(job.caller(), job.workspace(), Desk.FORMAT);
    }
  }

  private static ToolResult result(ObjectNode fields, Job job) {
    return new ToolResult(Json.text(fields), fields, job.image(), true);
  }
}
