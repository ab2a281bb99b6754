package dev.bridle.page.read;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.page.Element;
import dev.bridle.page.Frame;
import dev.bridle.page.Scripts;
import dev.bridle.page.Tab;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import dev.bridle.text.Texts;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;

/** Runs a caller's script in the page's own realm. */
public final class Evaluator {
  /**
   * What a script that compiled came to.
   *
   * @param thrown what it threw, if it did
   * @param forgotReturn it is a body of statements with no return
   */
  public record Result(JsonNode value, @Nullable String thrown, boolean forgotReturn) {}

  /** A last semicolon and its comment. With a quote after it, it might be inside a string. */
  private static final Pattern ENDING = Pattern.compile(";\\s*+(//[^\\n'\"`]*+)?$");

  private Evaluator() {}

  /** Runs it in the tab's scope, as an expression first. One that does not compile has not run. */
  public static Result run(Tab tab, String script, Deadline deadline) {
    Frame frame = tab.scope().frame(deadline);
    if (!frame.equals(tab.top())) {
      JsonNode root = frame.survey("root", Json.object(), deadline);
      return run(Element.in(frame, root, root.path("number")), script, deadline);
    }
    return run(script, evaluation -> tab.port().evaluate(evaluation, deadline));
  }

  /** Runs it in the element's frame, where it sees the element as {@code element}. */
  public static Result run(Element element, String script, Deadline deadline) {
    return run(
        script,
        evaluation ->
            element.frame().port().callOn(element.number(), "element=>" + evaluation, deadline));
  }

  private static Result run(String script, Function<String, JsonNode> realm) {
    String expression = ENDING.matcher(script.strip()).replaceFirst("");
    JsonNode outcome;
    boolean isBody = false;
    try {
      outcome = realm.apply(Scripts.evaluation("async()=>(\n" + expression + "\n)"));
    } catch (ScriptThrew _) {
      isBody = true;
      outcome = realm.apply(Scripts.evaluation("async()=>{\n" + script + "\n}"));
    }
    if (outcome.has("error")) {
      JsonNode error = outcome.path("error");
      return new Result(
          NullNode.getInstance(),
          Foreign.phrase(
              Texts.shorten(error.isString() ? error.asString() : error.toString(), 500)),
          false);
    }
    if (outcome.has("tooLarge")) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The script ran, but its result has over a million values or 16 million characters.",
          "Return less.");
    }
    boolean forgotReturn =
        isBody && outcome.path("nothing").asBoolean(false) && !script.contains("return");
    return new Result(
        outcome.has("value") ? Concealed.maskData(outcome.path("value")) : NullNode.getInstance(),
        null,
        forgotReturn);
  }
}
