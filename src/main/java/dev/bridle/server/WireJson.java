package dev.bridle.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.JsonTrees;
import dev.bridle.text.Texts;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.JacksonIOException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.JsonNode;

/** JSON as it crosses a door: bounded on the way in, well-formed Unicode on the way out. */
public final class WireJson {
  private static final long HEAP = Runtime.getRuntime().maxMemory();

  /** The most bytes in one line or body. Reading takes several times that, so the heap counts. */
  public static final int MAX_BYTES = Math.clamp((HEAP / 8) >> 20, 1, 64) << 20;

  private static final int MAX_DEPTH = 100;

  /** A tree takes many times the memory of its text, so the size alone is no bound. */
  private static final int MAX_TOKENS = (int) Math.min(1_000_000, HEAP / 256);

  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonWriteFeature.ESCAPE_FORWARD_SLASHES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(MAX_BYTES)
                  .maxNestingDepth(MAX_DEPTH)
                  .maxTokenCount(MAX_TOKENS)
                  .build())
          .build();

  private WireJson() {}

  /**
   * Reads one value from UTF-8, with or without a byte order mark.
   *
   * @throws Failure {@code INVALID_ARGUMENT} if malformed, {@code LIMIT_EXCEEDED} if too complex
   */
  public static JsonNode read(byte[] bytes) {
    int start = byteOrderMarkLength(bytes);
    // Jackson's own decoder lets overlong forms through, and guesses at UTF-16.
    Reader text =
        new InputStreamReader(
            new ByteArrayInputStream(bytes, start, bytes.length - start), UTF_8.newDecoder());
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
      return JsonTrees.read(parser);
    } catch (StreamConstraintsException e) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The JSON is nested over %d deep, has over %d tokens, or has a huge name or number."
              .formatted(MAX_DEPTH, MAX_TOKENS),
          "Send simpler arguments.",
          e);
    } catch (JacksonIOException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, "The message is not valid UTF-8.", "Send it as UTF-8.", e);
    } catch (JacksonException e) {
      // Past its first colon or bracket, Jackson's message is about Jackson's own settings.
      String problem = String.valueOf(e.getOriginalMessage()).split(": | \\(", 2)[0];
      var place = e.getLocation();
      throw malformed(
          place == null
              ? problem
              : "%s at line %d, column %d"
                  .formatted(problem, place.getLineNr(), place.getColumnNr()));
    }
  }

  /** Whether there is nothing but white space, after any byte order mark. */
  public static boolean isBlank(byte[] bytes) {
    for (int i = byteOrderMarkLength(bytes); i < bytes.length; i++) {
      if (bytes[i] != ' ' && bytes[i] != '\t' && bytes[i] != '\r' && bytes[i] != '\n') {
        return false;
      }
    }
    return true;
  }

  /** The failure for a line or body past {@link #MAX_BYTES}. */
  public static Failure tooLarge() {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The message is larger than " + (MAX_BYTES >> 20) + " MiB.",
        "Send less; a large upload can name a file instead of carrying its content.");
  }

  /** The failure for a body past a limit that the operator may have lowered. */
  public static Failure tooLarge(int most) {
    return most == MAX_BYTES
        ? tooLarge()
        : new Failure(
            ErrorCode.LIMIT_EXCEEDED,
            "The message is larger than the " + most + " bytes that this caller may send.",
            "Send less.");
  }

  /** One line of UTF-8. Half a surrogate pair, which model APIs reject, becomes U+FFFD. */
  public static byte[] write(JsonNode value) {
    var bytes = new ByteArrayOutputStream();
    try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), bytes)) {
      JsonTrees.write(generator, value, Texts::wellFormed);
    }
    return bytes.toByteArray();
  }

  private static int byteOrderMarkLength(byte[] bytes) {
    boolean marked =
        bytes.length >= 3
            && bytes[0] == (byte) 0xEF
            && bytes[1] == (byte) 0xBB
            && bytes[2] == (byte) 0xBF;
    return marked ? 3 : 0;
  }

  private static Failure malformed(String problem) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The message is not valid JSON: " + problem + ".",
        "Send one complete JSON value.");
  }
}
