package dev.bridle.page;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.text.Texts;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** How a caller names an element. */
public sealed interface Target {
  /** A number from an earlier reply. */
  record Ref(int number) implements Target {
    @Override
    public String toString() {
      return "@" + number;
    }
  }

  /**
   * A description to search for.
   *
   * @param role empty unless the form is "role"
   * @param first whether the first match will do, and only the tab's {@link Scope} is searched
   */
  record Locator(String form, String role, String value, boolean first) implements Target {
    public Locator(String form, String role, String value) {
      this(form, role, value, false);
    }

    public ObjectNode toJson() {
      return Json.object().put("form", form).put("role", role).put("value", value);
    }

    @Override
    public String toString() {
      if (form.equals(Matching.FORM)) {
        return Matching.describe(value);
      }
      if (form.equals(Where.FORM)) {
        return Where.describe(value);
      }
      return form.equals("role")
          ? role + " " + Texts.quote(value)
          : (first ? "first " : "") + form + "=" + Texts.shorten(value, 200);
    }
  }

  static Target parse(String given) {
    String text = given.strip();
    if (text.isEmpty() || text.length() > Syntax.LONGEST) {
      throw invalid("A target has 1 to " + Syntax.LONGEST + " characters.");
    }
    Matcher ref = Syntax.REF.matcher(text);
    if (ref.matches()) {
      return new Ref(Integer.parseInt(ref.group(1)));
    }
    Matcher prefixed = Syntax.PREFIXED.matcher(text);
    if (prefixed.matches()) {
      String form = prefixed.group(2).toLowerCase(Locale.ROOT);
      String written = prefixed.group(3).strip();
      if (form.equals(Matching.FORM)) {
        return new Locator(form, "", Matching.checked(written));
      }
      if (form.equals(Where.FORM)) {
        return new Locator(form, "", Where.checked(written));
      }
      boolean isCode = form.equals("css") || form.equals("xpath");
      String value = isCode || written.isEmpty() ? written : unquote(written);
      if (value.isBlank()) {
        throw invalid(form + "= needs something to look for.");
      }
      return new Locator(form, "", value, prefixed.group(1) != null);
    }
    Matcher named = Syntax.NAMED.matcher(text);
    if (named.matches()) {
      // A line copied whole from a snapshot means its ref.
      return named.group(3) != null
          ? new Ref(Integer.parseInt(named.group(3)))
          : new Locator("role", named.group(1).toLowerCase(Locale.ROOT), unquote(named.group(2)));
    }
    if (text.startsWith("@")) {
      throw invalid(Texts.quote(text) + " is not a ref.");
    }
    return new Locator(text.startsWith("/") || text.startsWith("(/") ? "xpath" : "css", "", text);
  }

  /** As {@link #parse}, for an argument: a bare number there is a ref that has lost its sign. */
  static Target ofArgument(String given) {
    return parse(given.strip().matches("\\d+") ? "@" + given.strip() : given);
  }

  /** Whether the text is plainly meant as a target, and not as words to look for. */
  static boolean isMarked(String given) {
    String text = given.strip();
    return (text.startsWith("@") && Syntax.REF.matcher(text).matches())
        || Syntax.PREFIXED.matcher(text).matches();
  }

  private static String unquote(String value) {
    char quote = value.charAt(0);
    if (value.length() < 2
        || (quote != '"' && quote != '\'')
        || value.charAt(value.length() - 1) != quote) {
      return value;
    }
    try {
      return Json.parse(value).asString();
    } catch (JacksonException _) {
      return value.substring(1, value.length() - 1);
    }
  }

  private static Failure invalid(String cause) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        cause,
        "Give a ref such as @12, a role and name such as button \"Save\", label=, text=,"
            + " placeholder=, testid=, css= or xpath=.");
  }

  /** The forms of a target. */
  final class Syntax {
    private static final int LONGEST = 4000;
    private static final Pattern REF = Pattern.compile("(?:@e?|e)(\\d{1,9})");
    private static final Pattern PREFIXED =
        Pattern.compile(
            "(?is)(first +)?(label|text|placeholder|testid|css|xpath|match|where) *=(.*)");
    private static final Pattern NAMED =
        Pattern.compile("(?s)([A-Za-z][A-Za-z-]*) +(\".*?\"|'.*')(?: @e?(\\d{1,9})(?: [^\"].*)?)?");

    private Syntax() {}
  }
}
