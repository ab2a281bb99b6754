package dev.bridle.workspace.capture;

import static java.util.Objects.requireNonNull;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import java.util.Optional;

/** Fetches a response's body from the browser. No body is kept here. */
public final class Bodies {
  public static final int LARGEST = 8 << 20;

  private Bodies() {}

  /**
   * The bytes, with nothing masked. With the turn.
   *
   * @param tabs the workspace's, if it has a browser open
   * @throws Failure {@code BROWSER_LOST} if the tab is gone, {@code INVALID_ARGUMENT} if the body
   *     is too large, and {@code NOT_FOUND} if there is none
   */
  public static byte[] of(Row.Request request, Optional<Tabs> tabs, Deadline deadline) {
    Tab tab =
        tabs.stream()
            .flatMap(open -> open.all().stream())
            .filter(each -> each.port().id().equals(request.sent().tab()) && !each.isGone())
            .findAny()
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.BROWSER_LOST,
                    "The browser or tab that made request " + request.id() + " has ended.",
                    "Its bodies went with it. Make the request again."));
    Row.End end = request.end();
    if (end == null) {
      throw none(request, "is still under way", "Retry when it has ended.");
    }
    requireSmall(request, end.bytes());
    int status = request.status();
    if (status == 0) {
      throw none(request, "got no response", "");
    }
    // A redirect shares the browser's name for it with the request that follows.
    boolean redirected =
        status / 100 == 3
            && requireNonNull(request.answer()).headers().find("location").isPresent();
    if (redirected || status == 204 || status == 205 || request.sent().method().equals("HEAD")) {
      return new byte[0];
    }
    byte[] bytes =
        tab.port()
            .responseBody(request.sent().handle(), deadline)
            .orElseThrow(() ->
                none(
                    request,
                    "has no body in the browser",
                    "It keeps those of the present page that the page has read."));
    requireSmall(request, bytes.length);
    return bytes;
  }

  private static void requireSmall(Row.Request request, long bytes) {
    if (bytes > LARGEST) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The body of request " + request.id() + " is over 8 MB.",
          "Read a part of it with a script.");
    }
  }

  private static Failure none(Row.Request request, String fact, String advice) {
    return new Failure(ErrorCode.NOT_FOUND, "Request " + request.id() + " " + fact + ".", advice);
  }
}
