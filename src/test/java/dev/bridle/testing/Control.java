package dev.bridle.testing;

import dev.bridle.base.Json;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a reply that has a ref, read as an agent would read it. */
public record Control(String role, String name, String ref, String state) {
  private static final Pattern LINE =
      Pattern.compile("[^\\w\"]*([\\w-]+)(?: (\"(?:[^\"\\\\]|\\\\.)*+\"))? (@\\d+)\\b(.*)");

  public static List<Control> in(String reply) {
    return reply.lines().map(LINE::matcher).filter(Matcher::matches).map(Control::of).toList();
  }

  private static Control of(Matcher line) {
    String name = line.group(2) == null ? "" : Json.parse(line.group(2)).asString();
    return new Control(line.group(1), name, line.group(3), line.group(4).strip());
  }
}
