package dev.bridle.page;

import dev.bridle.base.Json;
import dev.bridle.base.Linker;
import dev.bridle.browser.PageScripts;
import java.time.Duration;

/** The scripts under {@code src/main/js}, made ready for a browser. */
public final class Scripts {
  private Scripts() {}

  /** Timers shorter than {@code shortTimer} are awaited when a loading page sets them. */
  public static PageScripts forEveryDocument(Duration shortTimer) {
    return new PageScripts(
        "void " + Linker.link("hooks/main.js"),
        // Every server that is connected has it run, in the one world that they share.
        "globalThis.bridle?.document===document||"
            + Linker.link("page/main.js")
            + ".install({shortTimerMs:"
            + shortTimer.toMillis()
            + "})");
  }

  /** An expression that runs a caller's script, given as the source of a function. */
  public static String evaluation(String function) {
    return Evaluation.RUNNER + ".run(" + function + ")";
  }

  /**
   * A script for {@code evaluate} that gives the value of this one's last statement, as a console
   * does. In a page that forbids eval it runs nothing, and gives the text {@code refusal}.
   */
  public static String program(String source, String refusal) {
    return Linker.link("realm/program.js")
        + ".run("
        + Json.quote(source)
        + ","
        + Json.quote(refusal)
        + ")";
  }

  private static final class Evaluation {
    static final String RUNNER = Linker.link("realm/evaluate.js");
  }
}
