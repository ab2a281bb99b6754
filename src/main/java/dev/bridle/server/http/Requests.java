package dev.bridle.server.http;

import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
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
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the parts of a request that both doors share. */
final class Requests {
  private static final String DIRECTORY = "X-Bridle-Directory";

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
    return http.path().equals("/mcp") || http.path().equals("/mcp/");
  }

  static List<String> toolNames(Context http) {
    return query(http, "tools").stream()
        .flatMap(names -> Stream.of(names.split(",", -1)))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  /** A body that declares itself too large is refused unread. */
  static byte[] body(Context http, int most) {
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
      byte[] body = http.req().getInputStream().readNBytes(most + 1);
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
