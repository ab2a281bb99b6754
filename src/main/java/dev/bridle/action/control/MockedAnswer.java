package dev.bridle.action.control;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.action.Arguments;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Verdict;
import dev.bridle.text.Headers;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks the answer that a caller gives to {@link Mock}. */
final class MockedAnswer {
  private static final int LARGEST_BODY = 1_000_000;
  private static final int LONGEST_HEADERS = 16_000;

  private MockedAnswer() {}

  static Verdict of(String url, int status, @Nullable JsonNode headers, @Nullable JsonNode body) {
    String text = body == null ? "" : body.isString() ? body.asString() : Json.text(body);
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > LARGEST_BODY
        || (headers != null && Json.text(headers).length() > LONGEST_HEADERS)) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "A mocked answer may have %d bytes of body and %d of headers."
              .formatted(LARGEST_BODY, LONGEST_HEADERS),
          "Give less.");
    }
    Map<String, String> checked = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    if (headers != null) {
      headers.forEachEntry((name, value) -> add(name.strip(), value, checked));
    }
    checked.putIfAbsent("Content-Type", typeOf(url, text.strip()) + "; charset=utf-8");
    // The body is given whole and as it is.
    checked
        .keySet()
        .removeIf(name -> name.matches("(?i)content-(length|encoding)|transfer-encoding"));
    return new Verdict.Fulfil(status, checked, bytes);
  }

  private static void add(String name, JsonNode value, Map<String, String> headers) {
    String text = value.isValueNode() ? value.asString().strip() : "";
    String flaw = Headers.flaw(name, text).orElse(value.isValueNode() ? "" : name + " is nested");
    Arguments.require(
        flaw.isEmpty(), "headers cannot be used: " + flaw + ".", "Give names and plain values.");
    // Policy is asked about what a caller opens, not about where a redirect leads.
    Arguments.require(
        !name.equalsIgnoreCase("location")
            || text.matches("(?i)https?:.*")
            || !text.matches("[^/?#]*:.*"),
        "Location leads to a scheme other than http and https.",
        "Give a web address or a path.");
    headers.put(name, text);
  }

  private static String typeOf(String url, String body) {
    if (url.endsWith(".js") || url.endsWith(".mjs")) {
      return "text/javascript";
    }
    if (url.endsWith(".css")) {
      return "text/css";
    }
    if (body.startsWith("<")) {
      return body.startsWith("<svg") ? "image/svg+xml" : "text/html";
    }
    return body.startsWith("{") || body.startsWith("[") ? "application/json" : "text/plain";
  }
}
