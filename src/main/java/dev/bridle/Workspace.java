package dev.bridle;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A browser with its logins. {@link #call} runs any tool, and the rest are short forms of it. A
 * target is a ref such as {@code @12}, or a locator such as {@code button "Save"}.
 *
 * <p>Any thread may call; the calls of one workspace take turns. One that fails throws {@link
 * BridleException}.
 */
public interface Workspace {
  /** Arguments are as in JSON: strings, numbers, booleans, lists and maps. */
  Reply call(String tool, Map<String, ?> arguments);

  /** Replies with the new page. */
  default Reply navigate(String url) {
    return call("navigate", Map.of("url", url));
  }

  default Reply snapshot() {
    return call("snapshot", Map.of());
  }

  /** Replies with what changed. */
  default Reply click(String target) {
    return call("click", Map.of("target", target));
  }

  /** Sets any kind of control, and checks that the value took. */
  default Reply fill(String target, String value) {
    return call("fill", Map.of("target", target, "value", value));
  }

  /** A key such as {@code Enter}, or a chord such as {@code Control+a}. */
  default Reply press(String key) {
    return call("press", Map.of("key", key));
  }

  /** Waits until the page shows this text. */
  default Reply expect(String text) {
    return call("expect", Map.of("text", text));
  }

  /** An element's whole text. */
  default String read(String target) {
    return String.valueOf(
        call("read", Map.of("target", target, "format", "text")).fields().get("content"));
  }

  /** The value of a JavaScript expression in the page, as {@link Reply#fields} has values. */
  default @Nullable Object evaluate(String script) {
    return call("evaluate", Map.of("script", script)).fields().get("result");
  }
}
