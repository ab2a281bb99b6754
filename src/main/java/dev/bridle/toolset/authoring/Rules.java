package dev.bridle.toolset.authoring;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.workflow.WorkflowStep;
import dev.bridle.toolset.authoring.workflow.WorkflowStep.Kind;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which steps need the user's approval, and which text must come from the environment. */
final class Rules {
  private static final Pattern WEIGHTY =
      Pattern.compile(
          "(?i)\\b(delete|remove|purchase|buy|pay|place[\\s-]+order|submit|send|publish|confirm|book|transfer|approve)\\b");
  private static final Pattern SENSITIVE =
      Pattern.compile(
          "(?i)password|passwd|secret|token|api[^a-z0-9]?key|credential|otp|one[^a-z0-9]?time");
  private static final Pattern REFERENCE =
      Pattern.compile("\\{\\{\\s*env\\.[A-Z_][A-Z0-9_]*\\s*}}");

  private Rules() {}

  /** {@code step} is the written one, or the same with its placeholders filled in. */
  static void admit(WorkflowStep step, WorkflowStep written, boolean confirmed) {
    if (step.kind() == Kind.TYPE
        && mentions(step, SENSITIVE, "name", "selector", "targetText")
        && !REFERENCE.matcher(written.text("text")).matches()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "This field is sensitive, so its text must be exactly one environment reference.",
          "Give text such as {{env.SITE_PASSWORD}}, and have the user set that variable for the server.");
    }
    requirePlain(written.json().path("variables"));
    boolean weighty =
        step.kind() == Kind.EVAL
            || step.text("dialog").strip().equalsIgnoreCase("accept")
            || (step.kind() == Kind.CLICK
                && mentions(
                    step,
                    WEIGHTY,
                    "name",
                    "selector",
                    "text",
                    "strictText",
                    "regex",
                    "startsWith",
                    "endsWith"));
    if (weighty && !confirmed) {
      throw new Failure(
          ErrorCode.CONFIRMATION_REQUIRED,
          "This step may submit, send, buy or delete something, or run a script, so it needs the user's confirmation.",
          "Ask the user; if they approve this very action, repeat it with confirmed=true.");
    }
  }

  /** Refuses variables that would put a secret into a file. */
  static void requirePlain(JsonNode variables) {
    for (String name : variables.propertyNames()) {
      if (SENSITIVE.matcher(name).find()) {
        throw new Failure(
            ErrorCode.BLOCKED,
            "The variable " + Texts.quote(name) + " has a sensitive name, and cannot be published.",
            "Use an environment reference such as {{env.SITE_PASSWORD}} in the step instead.");
      }
    }
    variables.forEach(Rules::requirePlain);
  }

  private static boolean mentions(WorkflowStep step, Pattern words, String... keys) {
    return Stream.of(keys).anyMatch(key -> words.matcher(step.text(key)).find());
  }
}
