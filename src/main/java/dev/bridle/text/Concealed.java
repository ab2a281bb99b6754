package dev.bridle.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * What must not leave this process. The list is the process's own, as the log is, because text is
 * shortened and logged on threads that belong to no call. While it is empty, nothing is searched.
 */
public final class Concealed {
  public static final String MASK = "•••";

  /** Finds the places where a text holds something that must not be shown. Any thread may ask. */
  @FunctionalInterface
  public interface Detector {
    List<Edit> find(String text);
  }

  /** Closing it takes a detector off the list. */
  public interface Registration extends AutoCloseable {
    @Override
    void close();
  }

  /** How far past a cut a value that spans it may reach. */
  private static final int REACH = 200_000;

  private static final List<Detector> DETECTORS = new CopyOnWriteArrayList<>();

  private Concealed() {}

  public static Registration register(Detector detector) {
    DETECTORS.add(detector);
    return () -> DETECTORS.remove(detector);
  }

  public static boolean any() {
    return !DETECTORS.isEmpty();
  }

  /** Each place, exactly and in order. */
  public static List<Edit> find(String text) {
    List<Edit> found = new ArrayList<>();
    for (Detector detector : DETECTORS) {
      found.addAll(detector.find(text));
    }
    return found.isEmpty() ? found : Edit.merge(found);
  }

  public static boolean isIn(String text) {
    return any() && !find(text).isEmpty();
  }

  /** The text with each place masked, and with its refs, escapes and JSON still sound. */
  public static String mask(String text) {
    return any() ? Edit.apply(text, masks(text)) : text;
  }

  public static Prose mask(Prose prose) {
    return any() ? prose.edited(Concealed::masks) : prose;
  }

  /** A copy with its strings masked, for JSON whose names and numbers are Bridle's own. */
  public static ObjectNode maskFields(ObjectNode fields) {
    return maskFields(fields, Set.of());
  }

  /** The same, but for strings that are exactly one of {@code spared}. */
  public static ObjectNode maskFields(ObjectNode fields, Set<String> spared) {
    return any() ? (ObjectNode) mask(fields, false, spared) : fields;
  }

  /** A copy with names and numbers masked too, for JSON that a page or a caller made. */
  public static JsonNode maskData(JsonNode data) {
    return any() ? mask(data, true, Set.of()) : data;
  }

  /** The first {@code length} characters; a value that they would cut in two is masked. */
  public static String start(String text, int length) {
    if (any()) {
      for (Edit place : find(text.substring(0, Math.min(text.length(), length + REACH)))) {
        if (place.from() < length && place.to() > length) {
          return text.substring(0, place.from()) + MASK;
        }
      }
    }
    return text.substring(0, length);
  }

  /** The text with the login of each address in it masked, whether or not that is on the list. */
  public static String maskLogins(String text) {
    return text.replaceAll("(?<=://)[^/?#@\\s]*+@", MASK + "@");
  }

  /** An address that may be stored and opened later: as much of it as holds nothing concealed. */
  public static String storable(String url) {
    if (!isIn(url)) {
      return url;
    }
    int first = find(url).getFirst().from();
    String page = url.replaceFirst("(?s)[?#].*", "");
    String site = url.replaceFirst("(?s)^(https?://[^/?#]*).*", "$1");
    return page.length() <= first ? page : site.length() <= first ? site + "/" : "about:blank";
  }

  private static List<Edit> masks(String text) {
    List<Edit> places = find(text);
    return places.isEmpty() ? places : Masks.fit(text, places);
  }

  private static JsonNode mask(JsonNode node, boolean wholly, Set<String> spared) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (node.isArray()) {
      return nodes
          .arrayNode()
          .addAll(node.valueStream().map(each -> mask(each, wholly, spared)).toList());
    }
    if (node.isObject()) {
      ObjectNode copy = nodes.objectNode();
      for (var member : node.properties()) {
        String name = wholly ? mask(member.getKey()) : member.getKey();
        while (copy.has(name)) {
          name += "•";
        }
        copy.set(name, mask(member.getValue(), wholly, spared));
      }
      return copy;
    }
    if (node.isString()) {
      return spared.contains(node.asString()) ? node : nodes.stringNode(mask(node.asString()));
    }
    return wholly && node.isNumber() && isIn(node.asString()) ? nodes.stringNode(MASK) : node;
  }
}
