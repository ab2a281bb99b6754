package dev.bridle.action.traffic;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Json;
import dev.bridle.browser.Header;
import dev.bridle.text.Concealed;
import dev.bridle.workspace.capture.Page;
import dev.bridle.workspace.capture.Row;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Captured rows as every door shows them. */
public final class Rows {
  static final String WHEN = "When, in milliseconds since 1970.";

  /** One navigation. */
  public record Navigation(
      @Doc("Its number.") int nav, @Doc("Its address.") String url, @Doc(WHEN) long at) {}

  /** Where a message was logged. */
  public record Source(
      @Doc("The script's address, or empty.") String url, @Doc("From 1; 0 if unknown.") int line) {}

  /** A line of the console. */
  public record Entry(
      @Doc("Its place among all rows.") long seq,
      @Doc(WHEN) long at,
      @Doc("debug, info, warn or error.") String level,
      @Doc("console or exception.") String type,
      @Doc("Cut at 4 kB.") String text,
      @Doc("Where it was logged.") Source source,
      @Doc("The browser's name for its tab.") String context,
      @Doc("Its navigation.") int nav) {}

  /** A request. */
  public record Request(
      @Doc("Its navigation, a dot and its number there.") String id,
      @Doc("Its place among all rows.") long seq,
      @Doc(WHEN) long at,
      @Doc("Such as GET.") String method,
      @Doc("Its address.") String url,
      @Doc("Null if no response has come.") JsonNode status,
      @Doc("Such as OK.") String statusText,
      @Doc("Such as document, fetch, xhr or image.") String type,
      @Doc("The response's media type.") String mime,
      @Doc("The bytes that came over the network; null until it has ended.") JsonNode size,
      @Doc("Null until it has ended.") JsonNode tookMs,
      @Doc("Whether it has an error, or a status of 400 or more.") boolean failed,
      @Doc("The browser's reason, or null.") JsonNode error,
      @Doc("The browser's name for its tab.") String context,
      @Doc("Its navigation.") int nav,
      @Doc("Whether it is for a tab's top document.") boolean navigation) {}

  /** What only the view of one request has. */
  public record Headers(
      @Doc("The request's resource.") String uri,
      @Doc("By name, in lower case.") ObjectNode requestHeaders,
      @Doc("Likewise.") ObjectNode responseHeaders,
      @Doc("How many did not fit in 8 kB a side.") int headersDropped) {}

  private Rows() {}

  /** Either kind of row, as a list has it. */
  public static ObjectNode json(Row row) {
    return switch (row) {
      case Row.Message message -> Shape.write(entry(message));
      case Row.Request request -> Shape.write(request(request));
    };
  }

  /** A request with its headers. */
  public static ObjectNode detail(Row.Request row) {
    return json(row).setAll(Shape.write(headers(row)));
  }

  static Navigation navigation(Page page) {
    return new Navigation(page.nav(), page.url(), page.at());
  }

  static Entry entry(Row.Message row) {
    return new Entry(
        row.seq(),
        row.at(),
        row.level(),
        row.uncaught() ? "exception" : "console",
        row.text(),
        new Source(row.url(), row.line()),
        row.tab(),
        row.nav());
  }

  static Request request(Row.Request row) {
    Row.Sent sent = row.sent();
    Optional<Row.Answer> answer = Optional.ofNullable(row.answer());
    Optional<Row.End> end = Optional.ofNullable(row.end());
    return new Request(
        row.id(),
        row.seq(),
        sent.at(),
        sent.method(),
        sent.url(),
        number(answer.map(Row.Answer::status)),
        answer.map(Row.Answer::statusText).orElse(""),
        sent.type(),
        answer.map(Row.Answer::mime).orElse(""),
        number(end.map(Row.End::bytes)),
        number(end.map(Row.End::tookMs)),
        row.failed(),
        Json.orNull(row.error()),
        sent.tab(),
        row.nav(),
        sent.navigation());
  }

  static Headers headers(Row.Request row) {
    Row.HeaderList sent = row.sent().headers();
    Row.Answer answer = row.answer();
    Row.HeaderList got = answer == null ? new Row.HeaderList(List.of(), 0) : answer.headers();
    return new Headers(uriOf(row), byName(sent), byName(got), sent.dropped() + got.dropped());
  }

  static String uriOf(Row.Request row) {
    return Views.NETWORK + "/" + row.id();
  }

  private static ObjectNode byName(Row.HeaderList headers) {
    Map<String, String> joined = new LinkedHashMap<>();
    for (Header header : headers.kept()) {
      joined.merge(
          header.name().toLowerCase(Locale.ROOT),
          header.value(),
          (one, other) -> one.equals(Concealed.MASK) ? one : one + ", " + other);
    }
    ObjectNode json = Json.object();
    joined.forEach(json::put);
    return json;
  }

  private static JsonNode number(Optional<? extends Number> value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return value.isEmpty() ? nodes.nullNode() : nodes.numberNode(value.get().longValue());
  }
}
