package dev.bridle.server.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a URI back into the variables of its template: the three forms of RFC 6570 in use. */
public final class UriTemplate {
  private static final Pattern VARIABLE = Pattern.compile("\\{(\\+?)(\\w+)}");

  private UriTemplate() {}

  static String withoutQuery(String template) {
    int query = template.indexOf("{?");
    return query < 0 ? template : template.substring(0, query);
  }

  /** Of two templates that match, the one with more fixed text is meant. */
  static int fixedLength(String template) {
    return VARIABLE.matcher(withoutQuery(template)).replaceAll("").length();
  }

  /** The path's variables, or empty if the URI is not one of the template's. */
  static Optional<Map<String, String>> match(String template, String uri) {
    String path = withoutQuery(template);
    int query = path.equals(template) ? -1 : uri.indexOf('?');
    List<String> names = new ArrayList<>();
    var pattern = new StringBuilder();
    Matcher variable = VARIABLE.matcher(path);
    int end = 0;
    while (variable.find()) {
      pattern.append(Pattern.quote(path.substring(end, variable.start())));
      pattern.append(variable.group(1).isEmpty() ? "([^/]++)" : "(.*)");
      names.add(variable.group(2));
      end = variable.end();
    }
    pattern.append(Pattern.quote(path.substring(end))).append("/?");
    Matcher found =
        Pattern.compile(pattern.toString()).matcher(query < 0 ? uri : uri.substring(0, query));
    if (!found.matches()) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      values.put(names.get(i), decode(found.group(i + 1).replace("+", "%2B"), found.group(i + 1)));
    }
    return Optional.of(values);
  }

  /** The query's variables. One that the template lacks is refused, lest it seem to have worked. */
  static Map<String, String> query(String template, String uri) {
    int declared = template.indexOf("{?");
    int start = uri.indexOf('?');
    if (declared < 0 || start < 0) {
      return Map.of();
    }
    List<String> known =
        List.of(template.substring(declared + 2, template.length() - 1).split(",", -1));
    Map<String, String> values = new HashMap<>();
    for (String pair : uri.substring(start + 1).split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (known.contains(parts[0])) {
        values.put(parts[0], parts.length < 2 ? "" : decode(parts[1], parts[1]));
      } else if (!pair.isEmpty()) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "The resource takes no " + Faults.quote(parts[0]) + ".",
            "It takes: " + String.join(", ", known) + ".");
      }
    }
    return values;
  }

  /** A name such as "100%.txt", written as it is, stays as it is. */
  private static String decode(String encoded, String asWritten) {
    try {
      return URLDecoder.decode(encoded, UTF_8);
    } catch (IllegalArgumentException _) {
      return asWritten;
    }
  }
}
