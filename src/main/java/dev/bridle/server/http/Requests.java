package dev.bridle.server.http;

import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.server.Arrival;
import dev.bridle.server.Faults;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.Identity;
import io.javalin.http.Context;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a request that both doors share. */
final class Requests {
  private static final String DIRECTORY = "X-Bridle-Directory";
  private static final Pattern MCP = Pattern.compile("/mcp(/[a-z]*)?/?");
  private static final Pattern CONSOLE =
      Pattern.compile("/admin/|/api/browser/|/api/client/v1/files/");

  /** The attribute that holds the route prefix. */
  static final String PREFIX = "bridle.prefix";

  private Requests() {}

  static Caller caller(Context http, Identity identity) {
    Caller remote = Caller.remote(identity.subject(), workspace(http));
    String directory = http.header(DIRECTORY);
    return identity.local() && directory != null
        ? new Caller(
            remote.subject(), remote.workspace(), remote.defaultWorkspace(), directory(directory))
        : remote.with(identity.grant());
  }

  static boolean isMcp(Context http) {
    return MCP.matcher(http.path().substring(prefix(http).length())).matches();
  }

  /** Whether it is one of the routes that the console's pages use. */
  static boolean isConsole(Context http) {
    return CONSOLE.matcher(http.path().substring(prefix(http).length())).lookingAt();
  }

  /** The route prefix, if the path starts with it. */
  static String prefix(Context http) {
    String prefix = http.attribute(PREFIX);
    return prefix != null && http.path().startsWith(prefix + "/") ? prefix : "";
  }

  /** See {@link Caller#hints}. Different values of one name are joined by commas. */
  static Map<String, String> hints(Context http) {
    Map<String, String> hints = new HashMap<>();
    BinaryOperator<String> join = (one, other) -> one.equals(other) ? one : one + "," + other;
    for (String pair : requireNonNullElse(http.queryString(), "").split("&", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        hints.merge("?" + parts[0], decode(parts[1], Faults.quote("?" + parts[0] + "=")), join);
      }
    }
    for (String header : Collections.list(http.req().getHeaderNames())) {
      String name = header.toLowerCase(Locale.ROOT);
      if (name.startsWith("x-") && !name.startsWith("x-bridle-")) {
        Collections.list(http.req().getHeaders(header)).stream()
            .reduce(join)
            .ifPresent(value -> hints.put(name, value));
      }
    }
    return Map.copyOf(hints);
  }

  static List<String> toolNames(Context http) {
    return query(http, "tools").stream()
        .flatMap(names -> Stream.of(names.split(",", -1)))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** A body that declares itself too large is refused unread. */
  static byte[] body(Context http, int allowed) {
    int most = Math.min(allowed, WireJson.MAX_BYTES);
    if (http.req().getContentLengthLong() > most) {
      throw WireJson.tooLarge(most);
    }
    String encoding = http.header("Content-Encoding");
    if (encoding != null && !encoding.equalsIgnoreCase("identity")) {
      throw new Failure(
          INVALID_ARGUMENT,
          "The body has the encoding " + Faults.quote(encoding) + ".",
          "Send it uncompressed.");
    }
    try {
      long start = System.nanoTime();
      byte[] body = http.req().getInputStream().readNBytes(most + 1);
      Arrival.noteUpload(http, System.nanoTime() - start);
      if (body.length > most) {
        throw WireJson.tooLarge(most);
      }
      return body;
    } catch (IOException e) {
      throw new Failure(INVALID_ARGUMENT, "The body did not arrive whole.", "Send it again.", e);
    }
  }

  private static @Nullable String workspace(Context http) {
    List<String> names =
        Stream.concat(
                query(http, "workspace").stream(),
                Collections.list(http.req().getHeaders("X-Workspace")).stream())
            .distinct()
            .toList();
    if (names.size() > 1) {
      throw new Failure(
          INVALID_ARGUMENT,
          "The request names two workspaces, %s and %s."
              .formatted(Faults.quote(names.get(0)), Faults.quote(names.get(1))),
          "Give one, in ?workspace= or X-Workspace.");
    }
    return names.isEmpty() ? null : names.getFirst();
  }

  private static Path directory(String encoded) {
    String cause = DIRECTORY + " is not an absolute path.";
    String nextStep = "Send the working directory, URL-encoded.";
    try {
      Path directory = Path.of(decode(encoded, DIRECTORY));
      if (!directory.isAbsolute()) {
        throw new Failure(INVALID_ARGUMENT, cause, nextStep);
      }
      return directory.normalize();
    } catch (InvalidPathException e) {
      throw new Failure(INVALID_ARGUMENT, cause, nextStep, e);
    }
  }

  /** Javalin drops a value that it cannot decode, which would send a call to another workspace. */
  private static List<String> query(Context http, String name) {
    List<String> values = new ArrayList<>();
    String query = http.queryString();
    for (String pair : (query == null ? "" : query).split("&", -1)) {
      if (pair.startsWith(name + "=")) {
        values.add(decode(pair.substring(name.length() + 1), "?" + name + "="));
      }
    }
    return values;
  }

  private static String decode(String encoded, String source) {
    try {
      return URLDecoder.decode(encoded, UTF_8);
    } catch (IllegalArgumentException e) {
      throw new Failure(
          INVALID_ARGUMENT,
          "The value of " + source + " is not URL-encoded.",
          "Write a percent sign as %25.",
          e);
    }
  }
}
