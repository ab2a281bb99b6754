package dev.bridle.toolset.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Refusal;
import dev.bridle.server.http.ErrorForm;
import dev.bridle.text.Concealed;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** Failures as this toolset's clients know them: a status, and words about its own tools. */
final class Errors implements ErrorForm {
  static final ErrorForm FORM = new Errors();

  /** The engine's advice that names what is not here. The longer of two alike comes first. */
  private static final List<Map.Entry<Pattern, String>> ADVICE =
      Stream.of(
              Map.entry("Take a snapshot and use a ref from it", "Retry"),
              Map.entry(
                  "Take a snapshot, or use one of these:",
                  "Use outline for a selector. These come close:"),
              Map.entry("Take a snapshot", "Use outline"),
              Map.entry(
                  "The tab is where it was. Retry, or raise timeout_ms",
                  "The browser is where it was. Retry, or raise page_load_timeout"),
              Map.entry("raise timeout_ms", "raise wait_timeout"),
              Map.entry("(The page opened tab t\\d+), which is now current", "$1"),
              Map.entry(
                  "Give name\\.key, such as:",
                  "Give a name and a key from secret://secrets, such as those of"),
              Map.entry(
                  "Ask the user; if they approve, repeat this step with confirmed: true",
                  "That takes an MCP client that can put the question to its user"),
              Map.entry(", or use a ref, label= or text=|(?<=Use) a ref, label=, text= or", ""),
              Map.entry("(?<=or use) click(?=\\.)", " interact"),
              Map.entry("enlarge the window with session", "enlarge the window with resize"),
              Map.entry("(?<=Close one|browser) with session", " with end_browser"),
              Map.entry("(?<=[Uu]se) fill(?=[ .])", " write"),
              Map.entry("(?<=[Uu]se|or) press(?=[ .])", " press_key"),
              Map.entry("(?<=Use) upload(?=[ .])", " upload_file"),
              Map.entry("For text, use type", "For text, use write"),
              Map.entry(
                  " Logins were kept; refs are stale\\.| Refs are stale\\.|(, so|; its) refs are stale",
                  ""),
              Map.entry("first (?=css=|xpath=)", ""),
              Map.entry(" @\\d+\\b", ""))
          .map(pair -> Map.entry(Pattern.compile(pair.getKey()), pair.getValue()))
          .toList();

  /** What a page or the caller wrote: quotations, what a script threw, and the names of files. */
  private static final Pattern FOREIGN =
      Pattern.compile(
          "\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|Downloaded workspace://.*"
              + "|(?s:The script thr(?:ew|ows) .*(?= Correct the script| Take a snapshot to see the page))");

  /** A failure whose status is settled, and whose text has no code before it. */
  private static final class Told extends Failure {
    private static final long serialVersionUID = 1L;

    final int status;

    Told(int status, Failure origin, String text) {
      super(origin.code(), text, "", origin);
      this.status = status;
    }

    @Override
    public String text() {
      return message();
    }
  }

  private Errors() {}

  /** What an action does not find is the caller's fault: a selector, an option or a secret. */
  static Failure ofStep(Failure failure) {
    return new Told(
        failure.code() == ErrorCode.NOT_FOUND ? 400 : FORM.status(failure),
        failure,
        reworded(failure.message()));
  }

  /** Where browsers come from is away, or has no room. */
  static Failure ofOpening(Failure failure) {
    boolean away =
        Set.of(ErrorCode.BROWSER_LOST, ErrorCode.LIMIT_EXCEEDED, ErrorCode.TIMEOUT)
            .contains(failure.code());
    return new Told(away ? 503 : FORM.status(failure), failure, reworded(failure.message()));
  }

  /** The failure as a caller gets it, with more words at its end. */
  static Failure worded(Failure failure, String more) {
    return new Told(
        FORM.status(failure), failure, Concealed.mask((failure.message() + " " + more).strip()));
  }

  static List<String> notes(List<String> notes) {
    return notes.stream().map(note -> Concealed.mask(reworded(note))).toList();
  }

  @Override
  public int status(Failure failure) {
    if (failure instanceof Told told) {
      return told.status;
    }
    if (failure instanceof Refusal refusal) {
      return refusal.status();
    }
    return switch (failure.code()) {
      case INVALID_ARGUMENT,
          AMBIGUOUS,
          STALE_REF,
          NOT_VISIBLE,
          COVERED,
          DISABLED,
          NOT_EDITABLE,
          NOT_APPLIED,
          DIALOG_OPEN,
          TIMEOUT,
          EXPECTATION_FAILED,
          NAVIGATION_FAILED,
          SCRIPT_ERROR,
          BLOCKED,
          CONFIRMATION_REQUIRED,
          UNSUPPORTED ->
          400;
      case NOT_FOUND, BROWSER_LOST -> 404;
      case LIMIT_EXCEEDED -> 413;
      case STORE_UNAVAILABLE, MODEL_FAILED -> 503;
      case INTERNAL -> 500;
    };
  }

  @Override
  public ObjectNode body(Failure failure) {
    return Json.object().put("error", status(failure) == 401 ? "unauthorized" : failure.message());
  }

  private static String reworded(String engines) {
    var text = new StringBuilder();
    int done = 0;
    for (MatchResult foreign : FOREIGN.matcher(engines).results().toList()) {
      text.append(advised(engines.substring(done, foreign.start()))).append(foreign.group());
      done = foreign.end();
    }
    return text.append(advised(engines.substring(done))).toString();
  }

  private static String advised(String engines) {
    String text = engines;
    for (Map.Entry<Pattern, String> advice : ADVICE) {
      text = advice.getKey().matcher(text).replaceAll(advice.getValue());
    }
    return text;
  }
}
