package dev.bridle.flow;

import dev.bridle.text.Percent;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The part of an address that says which page of a site it is. */
public final class Paths {
  private Paths() {}

  /** Without the origin and the query, and with the fragment only if that is a route. */
  public static String of(String url) {
    String rest = url.replaceFirst("^[a-z]+://[^/?#]*", "");
    int route = Math.max(rest.indexOf("#/"), rest.indexOf("#!"));
    return bare(rest) + (route < 0 ? "" : "#" + bare(rest.substring(route + 1)));
  }

  /** In the pattern, {@code *} stands for one segment. Encoding and a last slash do not matter. */
  public static boolean fits(String url, String pattern) {
    List<String> present = segments(of(url));
    List<String> wanted = segments(of(pattern));
    return present.size() == wanted.size()
        && IntStream.range(0, wanted.size())
            .allMatch(i ->
                wanted.get(i).equals("*")
                    || Percent.decodeForm(wanted.get(i))
                        .equalsIgnoreCase(Percent.decodeForm(present.get(i))));
  }

  private static String bare(String path) {
    return path.replaceFirst("(?s)[?#;].*", "");
  }

  private static List<String> segments(String path) {
    return Stream.of(path.split("[/#]")).filter(segment -> !segment.isEmpty()).toList();
  }
}
