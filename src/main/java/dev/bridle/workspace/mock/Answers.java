package dev.bridle.workspace.mock;

import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Verdict;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gives a mocked answer the headers that let a page of any origin read it, unless it has them. */
final class Answers {
  private Answers() {}

  /** If this is a preflight, the method of the request that it asks leave for. */
  static Optional<String> announcedMethod(HeldRequest request) {
    return Optional.ofNullable(request.headers().get("access-control-request-method"))
        .filter(_ -> request.method().equals("OPTIONS"));
  }

  static Verdict allowing(HeldRequest preflight, String method) {
    Map<String, String> headers = forOrigin(preflight, Map.of());
    headers.put("Access-Control-Allow-Methods", method);
    headers.put("Access-Control-Max-Age", "0");
    Optional.ofNullable(preflight.headers().get("access-control-request-headers"))
        .ifPresent(names -> headers.put("Access-Control-Allow-Headers", names));
    return new Verdict.Fulfil(204, headers, new byte[0]);
  }

  static Verdict readable(HeldRequest request, Verdict.Fulfil answer) {
    return new Verdict.Fulfil(answer.status(), forOrigin(request, answer.headers()), answer.body());
  }

  private static Map<String, String> forOrigin(HeldRequest request, Map<String, String> given) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.putAll(given);
    // It must not outlive its rule.
    headers.putIfAbsent("Cache-Control", "no-store");
    String origin = request.headers().get("origin");
    if (origin != null && !headers.containsKey("Access-Control-Allow-Origin")) {
      headers.putIfAbsent("Access-Control-Expose-Headers", String.join(", ", headers.keySet()));
      headers.putIfAbsent("Access-Control-Allow-Credentials", "true");
      headers.put("Access-Control-Allow-Origin", origin);
    }
    return headers;
  }
}
