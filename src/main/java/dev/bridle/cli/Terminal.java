package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Map;

/** What a command is given besides its arguments. */
record Terminal(
    InputStream in, OutputStream out, PrintStream err, Map<String, String> environment) {
  /** Writes a line of the result. A reader that has left, such as {@code head}, is no error. */
  void print(String text) {
    new PrintStream(out, true, UTF_8).println(text);
  }

  /** Tells the person something that is not the command's result. */
  void note(String message) {
    err.println("bridle: " + message);
  }
}
