package dev.bridle.policy.network.proxy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ProtocolException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first line and the header lines of an HTTP/1 message. */
record Head(String first, List<String> fields) {
  private static final int LONGEST = 256 * 1024;
  private static final Pattern STATUS = Pattern.compile("HTTP/\\S+ +([0-9]{3})");
  private static final Pattern OF_ONE_HOP =
      Pattern.compile("(?i)(connection|keep-alive|proxy-[a-z-]+|upgrade)\\s*:");

  /** Reads no further than the blank line. */
  static Head read(InputStream input) throws IOException {
    List<String> lines = new ArrayList<>();
    var line = new StringBuilder();
    for (int count = 0; count < LONGEST; count++) {
      int next = input.read();
      if (next < 0) {
        throw new EOFException("The message ended within its head");
      } else if (next == '\n' && line.isEmpty() && !lines.isEmpty()) {
        return new Head(lines.getFirst(), List.copyOf(lines.subList(1, lines.size())));
      } else if (next == '\n' && !line.isEmpty()) {
        lines.add(line.toString());
        line.setLength(0);
      } else if (next != '\r' && next != '\n') {
        line.append((char) next);
      }
    }
    throw new ProtocolException("The head is too long");
  }

  /** The value of an authorization header. */
  static String basic(String user, String password) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
  }

  List<String> values(String name) {
    return fields.stream()
        .filter(field -> field.regionMatches(true, 0, name + ":", 0, name.length() + 1))
        .map(field -> field.substring(name.length() + 1).strip())
        .toList();
  }

  /** Of a response. */
  int status() throws ProtocolException {
    Matcher status = STATUS.matcher(first);
    if (!status.lookingAt()) {
      throw new ProtocolException("The answer is not HTTP");
    }
    return Integer.parseInt(status.group(1));
  }

  /** For the next hop, as the only message of its connection. */
  Head passedOn(String firstLine) {
    return new Head(
            firstLine,
            fields.stream().filter(field -> !OF_ONE_HOP.matcher(field).lookingAt()).toList())
        .with("Connection: close");
  }

  Head with(String field) {
    List<String> all = new ArrayList<>(fields);
    all.add(field);
    return new Head(first, all);
  }

  void writeTo(OutputStream output) throws IOException {
    var text = new StringBuilder(first).append("\r\n");
    fields.forEach(field -> text.append(field).append("\r\n"));
    output.write(text.append("\r\n").toString().getBytes(ISO_8859_1));
  }

  /** The rest may hold a login. */
  @Override
  public String toString() {
    return fields.size() + " fields";
  }
}
