package dev.bridle.workspace.capture;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.browser.Header;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Masks and shortens what a browser reports, before it is kept. */
public final class Scrubber {
  private static final Set<String> LOGINS =
      Set.of("authorization", "proxy-authorization", "cookie", "set-cookie");

  private static final Pattern QUERY = Pattern.compile("(?s)[?#].*");
  private static final Pattern USER = Pattern.compile("^(\\w+://)[^/?#]*@");
  private static final int LONGEST_TEXT = 4096;

  /** Of a request's headers, and again of its response's. */
  private static final int HEADER_ROOM = 8192;

  /** For the mark of a cut. */
  private static final int SLACK = 3;

  private volatile Set<String> chosen = Set.of();

  Scrubber() {}

  /** These headers are the workspace's own, whose values may be tokens. */
  void hide(Set<String> names) {
    chosen = names.stream().map(name -> name.toLowerCase(Locale.ROOT)).collect(Collectors.toSet());
  }

  /** A text that is masked and fits its room, and whether any of it was left out. */
  public record Cut(String text, boolean truncated) {}

  /** Fits a text into so many bytes of UTF-8, without leaving the first half of a secret. */
  public static Cut cut(String text, int bytes) {
    boolean whole = text.length() <= bytes;
    String masked = Texts.wellFormed(Concealed.mask(whole ? text : Concealed.start(text, bytes)));
    CharBuffer rest = CharBuffer.wrap(masked);
    UTF_8
        .newEncoder()
        .encode(rest, ByteBuffer.allocate(Math.min(bytes, 3 * masked.length())), true);
    return new Cut(masked.substring(0, rest.position()), !whole || rest.hasRemaining());
  }

  static String text(String text) {
    Cut cut = cut(text, LONGEST_TEXT);
    return cut.truncated() ? cut(cut.text(), LONGEST_TEXT - SLACK).text() + "…" : cut.text();
  }

  static String url(String url) {
    return USER.matcher(text(url)).replaceFirst("$1" + Concealed.MASK + "@");
  }

  static String bare(String url) {
    return QUERY.matcher(url).replaceFirst("");
  }

  Row.HeaderList headers(List<Header> given) {
    List<Header> kept = new ArrayList<>();
    int room = HEADER_ROOM;
    for (Header header : given) {
      String name = header.name().toLowerCase(Locale.ROOT);
      boolean hidden = LOGINS.contains(name) || chosen.contains(name);
      var shown = new Header(text(header.name()), hidden ? Concealed.MASK : url(header.value()));
      int size = shown.name().length() + shown.value().length();
      if (size <= room) {
        kept.add(shown);
        room -= size;
      }
    }
    return new Row.HeaderList(kept, given.size() - kept.size());
  }
}
