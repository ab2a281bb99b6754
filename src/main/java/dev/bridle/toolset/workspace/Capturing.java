package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.ManageCapture;
import dev.bridle.action.traffic.Views;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import dev.bridle.workspace.capture.Capture;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Mode;
import dev.bridle.workspace.capture.Troubles;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Turns capture on and off with the browser, and tells of what went wrong in a call's pages. */
final class Capturing implements Addition {
  /** What a resource of captured rows holds while capture is off. */
  public record Off(@Doc("False.") boolean capture, @Doc("How to turn it on.") String how) {}

  public record Opened(
      @Doc("Whether the console and the network are captured.") boolean capture,
      @Doc(PAGE) @Nullable Report page) {}

  public record Status(
      @Doc("Whether open_session asked for capture.") boolean capture,
      @Doc("Whether a browser is being captured now.") boolean capturing,
      @Doc("How much is kept.") Views.Counts captured) {}

  public record Acted(@Doc(PAGE) @Nullable Report page) {}

  /** What went wrong. */
  public record Report(
      @Doc("Console errors and exceptions.") int errors,
      @Doc("Documents, fetches and XHRs that failed.") int failedRequests,
      @Doc("The resource to read.") String see) {}

  static final String PAGE = "With capture: what went wrong in the page during this call.";

  /** Gives a resource its content: a part of the engine's result, or how to turn capture on. */
  static Operation.None show(
      Job job, ObjectNode arguments, Function<ManageCapture.Result, ObjectNode> part) {
    var result = (ManageCapture.Result) job.act("capture", arguments).result();
    job.put(
        result.capture()
            ? part.apply(result)
            : Shape.write(new Off(false, "open_session(capture=true)")));
    return new Operation.None();
  }

  @Override
  public void beforeOpen(OpenSession.Input input, Job job) {
    if (input.capture()) {
      job.engine().policy().admit(job.step("capture", start()), job.call().caller());
    }
  }

  @Override
  public void afterOpen(OpenSession.Input input, Job job) {
    if (input.capture()) {
      job.act("capture", start());
    } else if (capture(job).mode(job.call().deadline()) != Mode.OFF) {
      capture(job).set(Mode.OFF, job.call().deadline());
    }
    // What the old browser did is not this call's doing.
    before(job);
  }

  @Override
  public void before(Job job) {
    job.kept().put(this, capture(job).mark());
  }

  @Override
  public @Nullable Record after(Job job) {
    Class<? extends Record> fields = fields(job.operation());
    if (fields == Status.class) {
      Captured all = capture(job).read(job.call().deadline());
      return new Status(all.isOn(), all.isOn() && job.isLive(), Views.counts(all));
    }
    if (fields == Opened.class) {
      return new Opened(capture(job).mode(job.call().deadline()) != Mode.OFF, report(job));
    }
    return fields == null ? null : new Acted(report(job));
  }

  @Override
  public @Nullable Class<? extends Record> fields(Offered operation) {
    return switch (operation.name()) {
      case "open_session" -> Opened.class;
      case "current_workspace" -> Status.class;
      case "run_flow" -> Acted.class;
      default -> operation.needs() == Offered.Needs.PAGE ? Acted.class : null;
    };
  }

  @Override
  public String remark(Job job) {
    Report report = fields(job.operation()) == null ? null : report(job);
    return report == null
        ? ""
        : "During this call the page had %s and %s; see %s."
            .formatted(
                Texts.count(report.errors(), "console error"),
                Texts.count(report.failedRequests(), "failed request"),
                report.see());
  }

  private @Nullable Report report(Job job) {
    Troubles troubles = capture(job).since((Long) requireNonNull(job.kept().get(this)));
    if (!troubles.any()) {
      return null;
    }
    String see =
        troubles.errors() > 0 ? Views.CONSOLE + "?level=error" : Views.NETWORK + "?filter=failed";
    return new Report(
        troubles.errors(),
        troubles.failedRequests(),
        troubles.pages() > 1 ? see + "&pages=" + troubles.pages() : see);
  }

  private static ObjectNode start() {
    return Json.object().put("action", "start").put("lean", true);
  }

  private static Capture capture(Job job) {
    return job.call().workspace().capture();
  }
}
