package dev.bridle.action.traffic;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.capture.Kept;
import dev.bridle.action.shape.Doc;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import dev.bridle.workspace.capture.Capture;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Mode;
import dev.bridle.workspace.capture.Page;
import dev.bridle.workspace.capture.Row;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Starts, reads, exports and stops a workspace's capture. */
@ActionSpec(
    name = "capture",
    effect = Effect.READS,
    optIn = true,
    paged = true,
    positional = {"action", "id"},
    summary =
        "Keep the console and the requests of every tab, with headers and timings, from start until"
            + " stop. Read them, or export them as a HAR file.")
public final class ManageCapture implements Action<ManageCapture.Input, ManageCapture.Result> {
  /** What to do. */
  public enum Verb {
    STATUS,
    START,
    STOP,
    CONSOLE,
    NETWORK,
    REQUEST,
    BODY,
    HAR
  }

  public record Input(
      @Doc(value = "stop also drops what was captured.", fallback = "status") Verb action,
      @Doc(value = "For request and body: an id from network, such as 2.1.", hint = "From network")
          @Nullable String id,
      @Doc(value = "For console. warn has the errors too.", fallback = "all") Views.Level level,
      @Doc(value = "For network. xhr has fetch too.", fallback = "all") Views.Filter filter,
      @Doc(
              value = "How many navigations, from the newest back. Without it: 1, and 5 for har.",
              hint = "How many navigations",
              min = 1,
              max = Captured.MOST_PAGES)
          @Nullable Integer pages,
      @Doc(
              value = "For start: only count debug messages, and static files that load.",
              fallback = "false")
          boolean lean,
      @Doc(
              value = "For har: add the response bodies that the browser still has.",
              fallback = "true")
          boolean bodies,
      @Doc(
              "For har: a .har file inside the working directory. For stdio and the command line"
                  + " only. Without it, a workspace file is made.")
          @Nullable String path) {
    public Input {
      Arguments.require(
          (action == Verb.REQUEST || action == Verb.BODY) == (id != null),
          "request and body take an id, and no other action does.",
          "Get one from network. A file goes in path.");
      Arguments.require(
          action == Verb.HAR || path == null, "path is for har.", "Give that action.");
    }
  }

  public record Result(
      @Doc("Whether capture is on.") boolean capture,
      @Doc("How much is kept.") Views.Counts captured,
      @Doc("For console.") Views.@Nullable Console console,
      @Doc("For network.") Views.@Nullable Network network,
      @Doc("For request: a row of network, with its headers.") @Nullable ObjectNode request,
      @Doc("For body.") Views.@Nullable Body body,
      @Doc("For har.") @Nullable Kept file) {
    /** {@code part} is what the action has beside the counts. */
    private static Result of(Captured all, @Nullable Object part) {
      return new Result(
          all.isOn(),
          Views.counts(all),
          part instanceof Views.Console console ? console : null,
          part instanceof Views.Network network ? network : null,
          part instanceof ObjectNode request ? request : null,
          part instanceof Views.Body body ? body : null,
          part instanceof Kept file ? file : null);
    }
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Capture capture = call.workspace().capture();
    if (input.action() == Verb.START) {
      // Catches up with a browser that another server has used, or opened.
      var _ = call.browser().openTabs();
      capture.set(input.lean() ? Mode.LEAN : Mode.ALL, call.deadline());
    } else if (input.action() == Verb.STOP) {
      capture.set(Mode.OFF, call.deadline());
    }
    Captured all = capture.read(call.deadline());
    if (!all.isOn() && input.action() != Verb.BODY && input.action() != Verb.HAR) {
      return Reply.of(Result.of(all, null), "Capture is off. Turn it on with the action start.");
    }
    int pages = requireNonNullElse(input.pages(), 1);
    return switch (input.action()) {
      case STATUS, START, STOP -> status(all);
      case CONSOLE -> console(all, Views.console(all, input.level(), pages));
      case NETWORK -> network(all, Views.network(all, input.filter(), pages));
      case REQUEST -> request(all, all.request(requireNonNull(input.id())));
      case BODY ->
          body(all, Views.body(call.workspace(), requireNonNull(input.id()), call.deadline()));
      case HAR -> har(all, input, call);
    };
  }

  private static Reply<Result> status(Captured all) {
    Views.Counts counts = Views.counts(all);
    return Reply.of(
        Result.of(all, null),
        "Capture is on, and has %s (%s) and %s (%d failed)."
            .formatted(
                Texts.count(counts.console(), "message"),
                Texts.count(counts.errors(), "error"),
                Texts.count(counts.network(), "request"),
                counts.failedRequests()));
  }

  private static Reply<Result> console(Captured all, Views.Console view) {
    String head = Lines.head(view.count(), "message", view.pages(), view.dropped());
    return Reply.of(Result.of(all, view), head, Lines.of(view));
  }

  private static Reply<Result> network(Captured all, Views.Network view) {
    String head = Lines.head(view.count(), "request", view.pages(), view.dropped());
    return Reply.of(Result.of(all, view), head, Lines.of(view));
  }

  private static Reply<Result> request(Captured all, Row.Request row) {
    return Reply.of(
        Result.of(all, Rows.detail(row)), Lines.of(Rows.request(row)), Lines.of(Rows.headers(row)));
  }

  private static Reply<Result> body(Captured all, Views.Body body) {
    String text = body.text();
    String head =
        "Request %s: %s%s"
            .formatted(
                body.id(),
                Texts.count(body.size(), "byte"),
                text == null ? ", not text." : body.truncated() != null ? ", cut at 100 kB:" : ":");
    return Reply.of(
        Result.of(all, body), head, text == null ? new Prose() : Prose.of(Foreign.text(text)));
  }

  private static Reply<Result> har(Captured all, Input input, Call call) {
    var export = new HarExport(call, input.path());
    Arguments.require(
        all.isOn(),
        "Capture is off, so there is nothing to export.",
        "Start it, and load the page.");
    Captured part = all.latest(requireNonNullElse(input.pages(), Captured.MOST_PAGES));
    Kept file = export.write(part, input.bodies());
    int dropped = part.count(Page.Count.REQUESTS_DROPPED) + part.count(Page.Count.STATIC_NOT_KEPT);
    return Reply.of(
        Result.of(all, file),
        "Exported %s, %d with their bodies, to %s.%s"
            .formatted(
                Texts.count(part.requests().size(), "request"),
                export.included(),
                file.place(),
                dropped == 0 ? "" : " Another " + dropped + " were not kept."));
  }
}
