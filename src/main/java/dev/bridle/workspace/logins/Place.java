package dev.bridle.workspace.logins;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Where a document keeps its storage. A browser may give a frame other storage than its origin has
 * as a page, by rules that differ between browsers. So places are told apart finely, and restored
 * oldest first: where the browser takes two for one, the newer wins.
 *
 * @param around the origins of the pages that hold the frame, from the top down
 */
public record Place(String origin, List<String> around) {
  /** That of a page that is no frame. */
  public static Place of(String origin) {
    return new Place(origin, List.of());
  }

  /** As a page script gives it. {@code top} stands in for ancestors that it could not name. */
  static Place reported(JsonNode report, Optional<String> top) {
    String origin = report.path("origin").asString("");
    List<String> named = new ArrayList<>();
    for (JsonNode ancestor : report.path("around")) {
      originOf(ancestor.asString("")).ifPresent(named::add);
    }
    boolean topNamed = originOf(report.path("around").path(0).asString("")).isPresent();
    if (report.path("framed").asBoolean(false) && !topNamed) {
      top.ifPresent(named::addFirst);
    }
    List<String> around = new ArrayList<>(named.stream().distinct().toList());
    if (!around.isEmpty() && around.getLast().equals(origin)) {
      around.removeLast();
    }
    return new Place(origin, List.copyOf(around));
  }

  /** The origin of an http or https address, as a browser writes it. */
  public static Optional<String> originOf(String url) {
    try {
      URI uri = new URI(url.replaceFirst("(?s)^([^/]*//[^/?#]*).*", "$1").toLowerCase(Locale.ROOT));
      String usualPort = "https".equals(uri.getScheme()) ? ":443" : ":80";
      // getHost refuses names with an underscore, which browsers take.
      return Optional.ofNullable(uri.getRawAuthority())
          .filter(_ -> "http".equals(uri.getScheme()) || "https".equals(uri.getScheme()))
          .map(authority -> authority.replaceFirst(".*@", "").replaceFirst(usualPort + "$", ""))
          .filter(host -> host.matches("([a-z0-9._-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?"))
          .map(host -> uri.getScheme() + "://" + host);
    } catch (URISyntaxException _) {
      return Optional.empty();
    }
  }

  public boolean isFramed() {
    return !around.isEmpty();
  }

  /** Another place of the same origin, which may be the same to the browser. */
  boolean isTwinOf(Place other) {
    return origin.equals(other.origin) && !around.equals(other.around);
  }

  @Override
  public String toString() {
    return isFramed() ? origin + " in " + around.getFirst() : origin;
  }
}
