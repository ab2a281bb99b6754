package dev.bridle.server;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.lang.System.Logger.Level;

/** Words what went wrong for a client. */
public final class Faults {
  private static final int MAX_QUOTED = 80;

  private Faults() {}

  /** A failure as it is; anything else is logged, and the client learns only that it happened. */
  public static Failure explain(Throwable thrown, String activity) {
    if (thrown instanceof Failure failure) {
      return failure;
    }
    System.getLogger("dev.bridle.server").log(Level.ERROR, "Fault in " + activity, thrown);
    return new Failure(
        ErrorCode.INTERNAL,
        "Bridle hit a fault of its own in " + activity + ".",
        "Retry; if it happens again, report it with the server's log.",
        thrown);
  }

  /** A client's own text for use in a message: quoted, on one line, and cut if long. */
  public static String quote(String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "…" : text;
    return '"' + shown.replaceAll("\\p{Cntrl}", " ") + '"';
  }
}
