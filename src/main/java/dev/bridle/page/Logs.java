package dev.bridle.page;

import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Resource;
import dev.bridle.text.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A tab's latest console messages and requests. Fed by the driver's thread and read by calls. */
public final class Logs {
  public static final int KEPT = 1000;
  private static final int LONGEST_TEXT = 2000;

  /** Messages and requests are numbered from one counter. */
  public record Message(
      int number,
      String level,
      String text,
      String source,
      boolean uncaught,
      String type,
      List<String> arguments) {}

  /** {@code status} is 0 until there is one. {@code mark} is empty for a request left alone. */
  public record Request(
      int number,
      TabEvent.RequestSent sent,
      int status,
      String mimeType,
      boolean ended,
      @Nullable String error,
      String mark) {
    public boolean failed() {
      return error != null || status >= 400;
    }

    /** "404", "failed (net::ERR_…)", "pending" or "cancelled", and then any mark. */
    public String outcome() {
      return mark.isEmpty() ? fate() : fate() + " [" + mark + "]";
    }

    private String fate() {
      if (error != null && status < 400) {
        return "failed (" + error + ")";
      }
      return status > 0 ? Integer.toString(status) : ended ? "cancelled" : "pending";
    }
  }

  private final Deque<Message> messages = new ArrayDeque<>();
  private final SequencedMap<Integer, Request> requests = new LinkedHashMap<>();
  private final Map<String, Integer> open = new HashMap<>();
  private final SequencedMap<String, String> earlyMarks = new LinkedHashMap<>();
  private int counter;
  private int droppedMessages;
  private int droppedRequests;

  synchronized void on(TabEvent event) {
    switch (event) {
      case TabEvent.Logged(
              String level,
              String text,
              String source,
              boolean uncaught,
              String type,
              List<String> arguments,
              _) -> {
        messages.add(
            new Message(
                ++counter,
                level,
                Texts.shorten(text, LONGEST_TEXT),
                Texts.shorten(source, 300),
                uncaught,
                type,
                arguments.stream().limit(10).map(each -> Texts.shorten(each, 500)).toList()));
        if (messages.size() > KEPT) {
          messages.removeFirst();
          droppedMessages++;
        }
      }
      case TabEvent.RequestSent sent when !sent.url().startsWith("data:") -> add(sent);
      case TabEvent.Responded(String id, int status, String mimeType, _) ->
          requests.computeIfPresent(
              open.getOrDefault(id, 0),
              (number, was) ->
                  new Request(number, was.sent(), status, mimeType, false, null, was.mark()));
      case TabEvent.RequestEnded ended -> {
        requests.computeIfPresent(
            open.getOrDefault(ended.id(), 0),
            (number, was) ->
                new Request(
                    number,
                    was.sent(),
                    was.status(),
                    was.mimeType(),
                    true,
                    ended.error(),
                    was.mark()));
        open.remove(ended.id());
      }
      case TabEvent.RequestMarked marked -> note(marked);
      default -> {}
    }
  }

  /** Marks a request that is about to fail with its cause, if that is known by its address. */
  synchronized void explain(String id, Function<String, Optional<String>> causes) {
    Request was = requests.get(open.getOrDefault(id, 0));
    if (was != null && was.mark().isEmpty()) {
      causes
          .apply(was.sent().url())
          .ifPresent(mark -> note(new TabEvent.RequestMarked(id, was.sent().url(), mark)));
    }
  }

  private void note(TabEvent.RequestMarked marked) {
    String url = Texts.shorten(marked.url(), LONGEST_TEXT);
    Request was = requests.get(open.getOrDefault(marked.id(), 0));
    if (was != null && was.status() == 0 && was.sent().url().equals(url)) {
      requests.put(
          was.number(), new Request(was.number(), was.sent(), 0, "", false, null, marked.mark()));
      return;
    }
    earlyMarks.put(marked.id() + " " + url, marked.mark());
    if (earlyMarks.size() > KEPT) {
      earlyMarks.pollFirstEntry();
    }
  }

  private void add(TabEvent.RequestSent sent) {
    String url = Texts.shorten(sent.url(), LONGEST_TEXT);
    var kept =
        new TabEvent.RequestSent(
            sent.id(),
            sent.frame(),
            sent.method(),
            url,
            sent.resource(),
            () -> TabEvent.RequestHead.UNKNOWN);
    String mark = earlyMarks.isEmpty() ? null : earlyMarks.remove(sent.id() + " " + url);
    // A challenge that the browser answers is no failure; some browsers send the request anew.
    Request earlier = requests.get(open.getOrDefault(sent.id(), 0));
    if (earlier != null && (earlier.status() == 401 || earlier.status() == 407)) {
      requests.remove(earlier.number());
    }
    requests.put(
        ++counter, new Request(counter, kept, 0, "", false, null, mark == null ? "" : mark));
    open.put(sent.id(), counter);
    if (requests.size() > KEPT) {
      Request oldest = requests.pollFirstEntry().getValue();
      open.remove(oldest.sent().id(), oldest.number());
      droppedRequests++;
    }
  }

  public synchronized int droppedMessages() {
    return droppedMessages;
  }

  public synchronized int droppedRequests() {
    return droppedRequests;
  }

  public synchronized int mark() {
    return counter;
  }

  public synchronized List<Message> messagesSince(int mark) {
    return messages.stream().filter(message -> message.number() > mark).toList();
  }

  public synchronized List<Request> requestsSince(int mark) {
    return requests.values().stream().filter(request -> request.number() > mark).toList();
  }

  /** The last request since the mark for a frame's document. */
  public Optional<Request> documentSince(int mark, BrowserFrame frame) {
    return requestsSince(mark).reversed().stream()
        .filter(request ->
            request.sent().resource() == Resource.DOCUMENT && request.sent().frame().equals(frame))
        .findFirst();
  }
}
