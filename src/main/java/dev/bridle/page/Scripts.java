package dev.bridle.page;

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

  private static final class Evaluation {
    static final String RUNNER = Linker.link("realm/evaluate.js");
  }
}
