package dev.bridle.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;

/** One of Bridle's parsers, with inputs that it accepts, from which the others are grown. */
record Parser(String name, Reader reader, List<String> samples) {
  /** Gives what was read: null, false or an empty Optional if the input is not for it. */
  interface Reader {
    Object read(byte[] input) throws Throwable;
  }

  interface TextReader {
    Object read(String input) throws Throwable;
  }

  static Parser ofBytes(String name, Reader reader, String... samples) {
    return new Parser(name, reader, List.of(samples));
  }

  static Parser ofText(String name, TextReader reader, String... samples) {
    return ofBytes(name, input -> reader.read(new String(input, UTF_8)), samples);
  }

  /** What holds for every input: it is read, or refused in words. */
  void check(byte[] input) {
    try {
      reader.read(input);
    } catch (Failure refusal) {
      if (refusal.code() == ErrorCode.INTERNAL || refusal.message().isBlank()) {
        throw fault(input, refusal);
      }
    } catch (IOException _) {
      // How the readers of streams and of secret files refuse.
    } catch (Throwable thrown) {
      throw fault(input, thrown);
    }
  }

  private AssertionError fault(byte[] input, Throwable cause) {
    String text = new String(input, 0, Math.min(input.length, 300), UTF_8);
    String hex = HexFormat.of().formatHex(input, 0, Math.min(input.length, 40));
    return new AssertionError(
        "%s threw %s on %d bytes (%s): %s".formatted(name, cause, input.length, hex, text), cause);
  }

  @Override
  public String toString() {
    return name;
  }
}
