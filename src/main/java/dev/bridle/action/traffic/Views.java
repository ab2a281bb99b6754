package dev.bridle.action.traffic;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.capture.Bodies;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Page.Count;
import dev.bridle.workspace.capture.Row;
import dev.bridle.workspace.capture.Scrubber;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What a workspace has captured, as every door shows it. */
public final class Views {
  public static final String CONSOLE = "workspace://console";
  public static final String NETWORK = "workspace://network";

  private static final int LONGEST_BODY = 100_000;
  static final String ON = "Whether capture is on.";
  static final String PAGES = "The navigations that are shown, newest first.";
  static final String COUNT = "How many rows are shown.";
  static final String TOTAL = "How many those navigations have, before any filter.";
  static final String DROPPED = "How many of theirs made room for newer ones.";

  /** Which messages: warn has the errors too. */
  public enum Level {
    ALL,
    ERROR,
    WARN
  }

  /** Which requests: xhr has fetch too. */
  public enum Filter {
    ALL,
    FAILED,
    XHR
  }

  /** All that is kept, in numbers. */
  public record Counts(
      @Doc("Messages.") int console,
      @Doc("Requests.") int network,
      @Doc("Errors and exceptions among the messages.") int errors,
      @Doc("Failures among the requests.") int failedRequests) {}

  /** The console. */
  public record Console(
      @Doc(ON) boolean capture,
      @Doc(PAGES) List<Rows.Navigation> pages,
      @Doc("Newest first.") List<Rows.Entry> entries,
      @Doc(COUNT) int count,
      @Doc(TOTAL) int total,
      @Doc("debug: how many such messages were only counted.") ObjectNode notKept,
      @Doc(DROPPED) @Nullable Integer dropped) {}

  /** The requests. */
  public record Network(
      @Doc(ON) boolean capture,
      @Doc(PAGES) List<Rows.Navigation> pages,
      @Doc("Newest first.") List<Rows.Request> requests,
      @Doc(COUNT) int count,
      @Doc(TOTAL) int total,
      @Doc("static: how many such loads were only counted.") ObjectNode notKept,
      @Doc(DROPPED) @Nullable Integer dropped) {}

  /** A response's body. */
  public record Body(
      @Doc("The request's id.") String id,
      @Doc("Its resource.") String uri,
      @Doc("The media type.") String mime,
      @Doc("The whole body's bytes.") int size,
      @Doc("Whether it is not text, and so is left out.") boolean binary,
      @Doc("Masked, and cut at 100 kB.") @Nullable String text,
      @Doc("True if it was cut.") @Nullable Boolean truncated) {}

  private Views() {}

  public static Counts counts(Captured all) {
    return new Counts(
        all.messages().size(),
        all.requests().size(),
        (int) all.messages().stream().filter(row -> passes(row, Level.ERROR)).count(),
        (int) all.requests().stream().filter(Row.Request::failed).count());
  }

  public static Console console(Captured all, Level level, int pages) {
    Captured part = all.latest(pages);
    List<Rows.Entry> entries =
        part.messages().stream().filter(row -> passes(row, level)).map(Rows::entry).toList();
    return new Console(
        all.isOn(),
        navigations(part),
        entries,
        entries.size(),
        part.messages().size(),
        Json.object().put("debug", part.count(Count.DEBUG_NOT_KEPT)),
        unlessZero(part.count(Count.MESSAGES_DROPPED)));
  }

  public static Network network(Captured all, Filter filter, int pages) {
    Captured part = all.latest(pages);
    List<Rows.Request> requests =
        part.requests().stream().filter(row -> passes(row, filter)).map(Rows::request).toList();
    return new Network(
        all.isOn(),
        navigations(part),
        requests,
        requests.size(),
        part.requests().size(),
        Json.object().put("static", part.count(Count.STATIC_NOT_KEPT)),
        unlessZero(part.count(Count.REQUESTS_DROPPED)));
  }

  /** Asks the browser, so it needs the workspace's turn. Fails as {@link Bodies#of} does. */
  public static Body body(Workspace workspace, String id, Deadline deadline) {
    Row.Request request = workspace.capture().read(deadline).request(id);
    byte[] bytes = Bodies.of(request, workspace.browser().openTabs(), deadline);
    Optional<Scrubber.Cut> text = Texts.decode(bytes).map(all -> Scrubber.cut(all, LONGEST_BODY));
    return new Body(
        request.id(),
        Rows.uriOf(request),
        Rows.request(request).mime(),
        bytes.length,
        text.isEmpty(),
        text.map(Scrubber.Cut::text).orElse(null),
        text.map(Scrubber.Cut::truncated).filter(cut -> cut).orElse(null));
  }

  private static boolean passes(Row.Message row, Level level) {
    return switch (level) {
      case ALL -> true;
      case WARN -> row.level().equals("warn") || row.level().equals("error");
      case ERROR -> row.level().equals("error");
    };
  }

  private static boolean passes(Row.Request row, Filter filter) {
    return switch (filter) {
      case ALL -> true;
      case FAILED -> row.failed();
      case XHR -> row.sent().type().equals("xhr") || row.sent().type().equals("fetch");
    };
  }

  private static List<Rows.Navigation> navigations(Captured part) {
    return part.pages().stream().map(Rows::navigation).toList();
  }

  private static @Nullable Integer unlessZero(int count) {
    return count == 0 ? null : count;
  }
}
