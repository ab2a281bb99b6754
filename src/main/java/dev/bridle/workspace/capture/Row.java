package dev.bridle.workspace.capture;

import dev.bridle.browser.Header;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One thing that was captured, masked already. Times are in milliseconds since 1970. */
public sealed interface Row {
  /** Messages and requests are numbered from one counter. */
  long seq();

  /** The number of the {@link Page} that was the newest when it came. */
  int nav();

  /** With no query string in any address. */
  Row withoutQueries();

  /**
   * A line of the console.
   *
   * @param tab the browser's own name for the tab
   * @param level debug, info, warn or error
   * @param url of the script that logged it, or empty
   */
  record Message(
      long seq,
      int nav,
      long at,
      String tab,
      String level,
      boolean uncaught,
      String text,
      String url,
      int line)
      implements Row {
    @Override
    public Message withoutQueries() {
      return new Message(seq, nav, at, tab, level, uncaught, text, Scrubber.bare(url), line);
    }
  }

  /**
   * One request; each step of a redirect is another.
   *
   * @param id the navigation's number, a dot, and the request's number within it
   * @param answer null until a response begins
   * @param end null while it is under way
   */
  record Request(
      String id, long seq, int nav, Sent sent, @Nullable Answer answer, @Nullable End end)
      implements Row {
    /** 0 if no response came. */
    public int status() {
      return answer == null ? 0 : answer.status();
    }

    public @Nullable String error() {
      return end == null ? null : end.error();
    }

    public boolean failed() {
      return error() != null || status() >= 400;
    }

    @Override
    public Request withoutQueries() {
      return new Request(
          id,
          seq,
          nav,
          sent.withoutQueries(),
          answer == null ? null : answer.withoutQueries(),
          end);
    }
  }

  /**
   * A request as it was sent.
   *
   * @param handle the browser's own name for the request
   * @param navigation whether it is for a tab's top document
   */
  record Sent(
      long at,
      String tab,
      String handle,
      String method,
      String url,
      String type,
      boolean navigation,
      HeaderList headers) {
    Sent with(HeaderList others) {
      return new Sent(at, tab, handle, method, url, type, navigation, others);
    }

    private Sent withoutQueries() {
      return new Sent(
          at, tab, handle, method, Scrubber.bare(url), type, navigation, headers.withoutQueries());
    }
  }

  /** {@code waitedMs} runs from the request's start until the response began. */
  record Answer(
      int status,
      String statusText,
      String mime,
      String protocol,
      long waitedMs,
      HeaderList headers) {
    Answer with(HeaderList others) {
      return new Answer(status, statusText, mime, protocol, waitedMs, others);
    }

    private Answer withoutQueries() {
      return with(headers.withoutQueries());
    }
  }

  /** {@code bytes} came over the network, headers included. */
  record End(long bytes, long tookMs, @Nullable String error) {}

  /** {@code dropped} counts those that there was no room for. */
  record HeaderList(List<Header> kept, int dropped) {
    private static final Set<String> ADDRESSES =
        Set.of("referer", "location", "content-location", "refresh");

    public Optional<String> find(String name) {
      return kept.stream()
          .filter(header -> header.name().equalsIgnoreCase(name))
          .map(Header::value)
          .findFirst();
    }

    private HeaderList withoutQueries() {
      return new HeaderList(kept.stream().map(HeaderList::withoutQuery).toList(), dropped);
    }

    private static Header withoutQuery(Header header) {
      return ADDRESSES.contains(header.name().toLowerCase(Locale.ROOT))
          ? new Header(header.name(), Scrubber.bare(header.value()))
          : header;
    }
  }
}
