package dev.bridle.cli;

import dev.bridle.text.Concealed;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.text.MessageFormat;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ResourceBundle;
import org.jspecify.annotations.Nullable;

/** Sends {@link System.Logger} to standard error, at a fraction of java.util.logging's start-up. */
public final class Logging extends System.LoggerFinder {
  private static volatile Level threshold = Level.INFO;

  /** For the service loader. */
  public Logging() {}

  /** Takes a value of {@code log_level}. Libraries say only what is wrong, except in debug. */
  static void setLevel(String level) {
    threshold =
        switch (level) {
          case "off" -> Level.OFF;
          case "error" -> Level.ERROR;
          case "warn" -> Level.WARNING;
          case "debug" -> Level.DEBUG;
          default -> Level.INFO;
        };
    // Never debug: Jetty would then log every header, tokens included.
    String libraries =
        switch (level) {
          case "debug" -> "info";
          case "info" -> "warn";
          default -> level;
        };
    System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", libraries);
    System.setProperty("org.slf4j.simpleLogger.log.dev.bridle", level);
  }

  @Override
  public Logger getLogger(String name, Module module) {
    return new StandardError(name, module.isNamed());
  }

  private record StandardError(String name, boolean partOfJdk) implements Logger {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      return level.getSeverity() >= threshold.getSeverity()
          && (!partOfJdk || level.getSeverity() >= Level.WARNING.getSeverity());
    }

    @Override
    public void log(
        Level level,
        @Nullable ResourceBundle bundle,
        @Nullable String message,
        @Nullable Throwable thrown) {
      if (isLoggable(level)) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        System.err.println(now + " " + level + " " + Concealed.mask(String.valueOf(message)));
        if (thrown != null) {
          var trace = new StringWriter();
          thrown.printStackTrace(new PrintWriter(trace));
          System.err.print(Concealed.mask(trace.toString()));
        }
      }
    }

    @Override
    public void log(
        Level level,
        @Nullable ResourceBundle bundle,
        @Nullable String format,
        @Nullable Object @Nullable ... values) {
      if (isLoggable(level)) {
        boolean plain = format == null || values == null || values.length == 0;
        log(level, bundle, plain ? format : MessageFormat.format(format, values), (Throwable) null);
      }
    }
  }
}
