package dev.bridle.workspace.mock;

import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Verdict;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of matching requests.
 *
 * @param method in capitals; null for any
 * @param types as in a {@link HeldRequest}; none for any
 * @param verdict is given once {@code delay} has passed
 * @param times how many requests it is good for; null for any number
 */
public record Rule(
    UrlPattern url,
    @Nullable String method,
    List<String> types,
    Verdict verdict,
    Duration delay,
    @Nullable Integer times) {
  boolean matches(String requestMethod, HeldRequest request) {
    return (method == null || method.equalsIgnoreCase(requestMethod))
        && (types.isEmpty() || types.contains(request.type()))
        && url.matches(request.url());
  }

  /** What it does, in a few words that hold no header and no body. */
  public String effect() {
    String late = delay.isZero() ? "" : " after " + delay.toMillis() + " ms";
    late += types.isEmpty() ? "" : " (" + String.join(", ", types) + " only)";
    return switch (verdict) {
      case Verdict.Proceed() -> "sent on" + late;
      case Verdict.Fail() -> "failed" + late;
      case Verdict.Fulfil answer -> "answered " + answer.status() + late;
    };
  }
}
