package dev.bridle.browser;

import java.util.Map;
import java.util.function.Consumer;

/**
 * A request that waits for a {@link Verdict}. Each step of a redirect is one.
 *
 * @param url without its fragment
 * @param type "document", "image", "stylesheet", "font", "media" or "script"; anything else for the
 *     rest
 * @param headers by their names in lower case
 * @param marker takes the few words with which the request is to be shown in its tab's log
 */
public record HeldRequest(
    String method, String url, String type, Map<String, String> headers, Consumer<String> marker) {
  @Override
  public String toString() {
    return method + " " + url;
  }
}
