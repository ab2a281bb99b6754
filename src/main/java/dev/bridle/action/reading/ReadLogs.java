package dev.bridle.action.reading;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Shows what a tab logged and requested. */
@ActionSpec(
    name = "logs",
    effect = Effect.READS,
    paged = true,
    positional = "kind",
    summary = "The tab's console messages or network requests, newest first.")
public final class ReadLogs implements Action<ReadLogs.Input, ReadLogs.Result> {
  /** Which log. */
  public enum Kind {
    CONSOLE,
    NETWORK,
    FAILURES
  }

  public record Input(
      @Doc(
              value =
                  "Which log. Each keeps the last 1,000 entries; failures are among the requests.",
              fallback = "console")
          Kind kind,
      @Doc(
              value =
                  "Only lines that hold this text, such as error, failed or a part of an address.",
              hint = "Text such as error or failed")
          @Nullable String filter,
      @Doc(
              value = "A request's number. Gives its response body.",
              hint = "A request whose body to read")
          @Nullable String id) {}

  public record Result(
      @Doc("The lines of the log.") @Nullable List<String> entries,
      @Doc("The response body, if it is text.") @Nullable String body) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Optional<Tab> tab = call.browser().openTabs().flatMap(Tabs::current);
    if (input.id() != null) {
      return body(tab, input.id().strip().replace("#", ""), call.deadline());
    }
    String filter =
        Concealed.mask(Objects.requireNonNullElse(input.filter(), ""))
            .strip()
            .toLowerCase(Locale.ROOT);
    List<String> entries =
        tab.map(open -> lines(open.logs(), input.kind())).orElse(List.of()).reversed().stream()
            .map(Concealed::mask)
            .filter(line -> line.toLowerCase(Locale.ROOT).contains(filter))
            .toList();
    var prose = new Prose();
    entries.forEach(prose::line);
    String head = Texts.count(entries.size(), input.kind() == Kind.CONSOLE ? "message" : "request");
    int dropped =
        tab.map(Tab::logs)
            .map(input.kind() == Kind.CONSOLE ? Logs::droppedMessages : Logs::droppedRequests)
            .orElse(0);
    head += dropped > 0 ? " (the log has dropped " + dropped + " older)" : "";
    return Reply.of(
        new Result(entries, null), head + (entries.isEmpty() ? "." : ", newest first:"), prose);
  }

  private static List<String> lines(Logs logs, Kind kind) {
    return switch (kind) {
      case CONSOLE ->
          logs.messagesSince(0).stream()
              .map(message ->
                  (message.level()
                          + " "
                          + Json.quote(message.text())
                          + " "
                          + Foreign.phrase(message.source()))
                      .strip())
              .toList();
      case NETWORK, FAILURES ->
          logs.requestsSince(0).stream()
              .filter(request -> kind == Kind.NETWORK || request.failed())
              .map(ReadLogs::line)
              .toList();
    };
  }

  private static String line(Logs.Request request) {
    String outcome = (request.status() >= 400 ? "failed " : "") + request.outcome();
    return "#%d %s %s %s %s"
        .formatted(
            request.number(),
            request.sent().method(),
            Snapshot.shown(request.sent().url()),
            outcome,
            request.mimeType())
        .strip();
  }

  private static Reply<Result> body(Optional<Tab> tab, String id, Deadline deadline) {
    Logs.Request request =
        tab.stream()
            .flatMap(open -> open.logs().requestsSince(0).stream())
            .filter(each -> id.equals(Integer.toString(each.number())))
            .findAny()
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "This tab has no request " + Texts.quote(id) + ".",
                    "Use a number from the network log."));
    // A redirect shares its id with the request that follows it.
    boolean redirect = request.status() / 100 == 3 && request.status() != 304;
    byte[] bytes =
        tab.filter(_ -> !redirect)
            .flatMap(open -> open.port().responseBody(request.sent().id(), deadline))
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "The browser has no body for " + line(request) + ".",
                    "It keeps those of the present page's finished requests."));
    Optional<String> text = Texts.decode(bytes);
    return Reply.of(
        new Result(null, text.orElse(null)),
        line(request),
        Prose.of(
            text.map(Foreign::text)
                .orElse("(" + Texts.count(bytes.length, "byte") + ", not text)")));
  }
}
