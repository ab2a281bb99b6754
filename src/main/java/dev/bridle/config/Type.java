package dev.bridle.config;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The values that a setting takes, and how they are written.
 *
 * @param label stands for the value in a usage line
 * @param allowed completes "Allowed: …"
 * @param choices every value, where there are few; for shell completion
 * @param writer gives text that {@code reader} reads back as the same value
 */
public record Type<T>(
    Kind kind,
    String label,
    String allowed,
    List<String> choices,
    Reader<T> reader,
    Function<T, String> writer) {

  /** The label of a type that takes any JSON object, which a file may write as YAML. */
  static final String JSON = "JSON";

  /** Whether a value may be given as a mapping, which the reader then gets as JSON. */
  public boolean hasParts() {
    return reader instanceof Fields;
  }

  /** What joins the items of a value that was given as a list. Headers hold commas. */
  public String betweenItems() {
    return hasParts() ? "\n" : ",";
  }

  /** What a source must know to handle a value. */
  public enum Kind {
    PLAIN,
    /** Its flag needs no value. */
    SWITCH,
    /** A file may give it as a YAML list. */
    LIST,
    /** Never shown, not even when it is wrong. */
    SECRET,
    /** Nested, so it has no flag or variable. Never shown. */
    FILE_ONLY
  }

  /** Turns text into a value. */
  @FunctionalInterface
  public interface Reader<T> {
    /** Empty if the text is not allowed. Relative paths count from {@code base}. */
    Optional<T> read(String text, Path base);
  }
}
