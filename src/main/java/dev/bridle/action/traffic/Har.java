package dev.bridle.action.traffic;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import dev.bridle.text.Concealed;
import dev.bridle.text.Percent;
import dev.bridle.text.Texts;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Page;
import dev.bridle.workspace.capture.Row;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes captured requests as HAR 1.2. What was not measured is -1, as the format has it. */
final class Har {
  private Har() {}

  /** {@code bodies} gives those that go in. */
  static ObjectNode of(Captured captured, Function<Row.Request, Optional<byte[]>> bodies) {
    ObjectNode log = Json.object().put("version", "1.2");
    log.putObject("creator").put("name", "Bridle").put("version", Resources.version());
    ArrayNode pages = log.putArray("pages");
    for (Page page : captured.pages().reversed()) {
      pages
          .addObject()
          .put("startedDateTime", time(page.at()))
          .put("id", "page_" + page.nav())
          .put("title", page.url())
          .set("pageTimings", Json.object().put("onContentLoad", -1).put("onLoad", -1));
    }
    ArrayNode entries = log.putArray("entries");
    captured.requests().reversed().stream()
        .sorted(Comparator.comparingLong(request -> request.sent().at()))
        .forEach(request -> entries.add(entry(request, bodies.apply(request))));
    return Json.object().set("log", log);
  }

  private static ObjectNode entry(Row.Request row, Optional<byte[]> body) {
    Row.End end = row.end();
    Row.Answer answer =
        requireNonNullElse(
            row.answer(),
            new Row.Answer(
                0, "", "", "", end == null ? 0 : end.tookMs(), new Row.HeaderList(List.of(), 0)));
    long took = Math.max(answer.waitedMs(), end == null ? 0 : end.tookMs());
    ObjectNode request = head(answer, row.sent().headers());
    request.put("method", row.sent().method()).put("url", row.sent().url().replaceFirst("#.*", ""));
    request.set("queryString", query(row.sent().url()));
    ObjectNode response =
        head(answer, answer.headers())
            .put("status", answer.status())
            .put("statusText", answer.statusText())
            .put("redirectURL", answer.headers().find("location").orElse(""))
            .put("_transferSize", end == null ? -1 : end.bytes())
            .set("content", content(answer, body));
    if (row.error() != null) {
      response.put("_error", row.error());
    }
    ObjectNode timings =
        Json.object()
            .put("send", 0)
            .put("wait", answer.waitedMs())
            .put("receive", took - answer.waitedMs());
    return Json.object()
        .put("pageref", "page_" + row.nav())
        .put("startedDateTime", time(row.sent().at()))
        .put("time", took)
        .put("_id", row.id())
        .put("_resourceType", row.sent().type())
        .set("request", request)
        .set("response", response)
        .set("cache", Json.object())
        .set("timings", timings);
  }

  /** What requests and responses both have. Cookies are masked, so none is listed. */
  private static ObjectNode head(Row.Answer answer, Row.HeaderList headers) {
    String version =
        switch (answer.protocol()) {
          case "h2" -> "HTTP/2";
          case "h3" -> "HTTP/3";
          default -> answer.protocol().toUpperCase(Locale.ROOT);
        };
    ObjectNode head = Json.object().put("httpVersion", version).set("cookies", Json.array());
    ArrayNode list = head.putArray("headers");
    headers
        .kept()
        .forEach(each -> list.addObject().put("name", each.name()).put("value", each.value()));
    return head.put("headersSize", -1).put("bodySize", -1);
  }

  private static ObjectNode content(Row.Answer answer, Optional<byte[]> body) {
    ObjectNode content =
        Json.object()
            .put("size", body.map(bytes -> bytes.length).orElse(0))
            .put("mimeType", answer.headers().find("content-type").orElse(answer.mime()));
    if (body.isEmpty()) {
      return content.put("comment", "The body is not included.");
    }
    Optional<String> text = Texts.decode(body.get());
    if (text.isPresent()) {
      return content.put("text", Concealed.mask(text.get()));
    }
    return Concealed.isIn(new String(body.get(), ISO_8859_1))
            || Concealed.isIn(new String(body.get(), UTF_8))
        ? content.put("comment", "The body holds a secret.")
        : content
            .put("encoding", "base64")
            .put("text", Base64.getEncoder().encodeToString(body.get()));
  }

  private static ArrayNode query(String url) {
    ArrayNode pairs = Json.array();
    for (String pair : url.replaceFirst("#.*", "").replaceFirst("^[^?]*\\??", "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (!pair.isEmpty()) {
        pairs
            .addObject()
            .put("name", Percent.decodeForm(parts[0]))
            .put("value", parts.length < 2 ? "" : Percent.decodeForm(parts[1]));
      }
    }
    return pairs;
  }

  private static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }
}
