package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Verdict;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import dev.bridle.workspace.mock.Mocks;
import dev.bridle.workspace.mock.Rule;
import dev.bridle.workspace.mock.UrlPattern;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps the rules that answer, fail or delay a workspace's requests. */
@ActionSpec(
    name = "mock",
    effect = Effect.SCRIPTS,
    optIn = true,
    positional = {"action", "url"},
    summary =
        "Answer (status, headers, body), fail or delay the requests that match url. The newest rule"
            + " wins. Replies and logs mark what was mocked.")
public final class Mock implements Action<Mock.Input, Mock.Result> {
  private static final int LONGEST_PATTERN = 2000;

  /** What to do. */
  public enum Verb {
    ADD,
    LIST,
    REMOVE,
    CLEAR
  }

  /** What a page wants a request's answer for. */
  public enum Use {
    DOCUMENT,
    IMAGE,
    STYLESHEET,
    FONT,
    MEDIA,
    SCRIPT
  }

  public record Input(
      @Doc("add if there is a url, and otherwise list.") @Nullable Verb action,
      @Doc(
              value =
                  "The end of an address, or all of it, with `*` for any text. The query counts only"
                      + " if this has a `?` or a `=`.",
              hint = "Such as /api/users/*")
          @Nullable String url,
      @Doc("Only requests with this method.") @Nullable String method,
      @Doc(value = "Only requests for these kinds of resource.", fallback = "[]") List<Use> types,
      @Doc(value = "The answer's status. 200 by default.", min = 200, max = 599)
          @Nullable Integer status,
      @Doc("The answer's headers. Content-Type and those for CORS are added if missing.")
          @Nullable ObjectNode headers,
      @Doc("The answer's body, as text or JSON, up to 1 MB.") @Nullable JsonNode body,
      @Doc(value = "Fail the request, as a lost connection would.", fallback = "false")
          boolean fail,
      @Doc(
              value = "Wait first. With nothing else, the request then goes to its server.",
              fallback = "0",
              min = 0,
              max = 600_000)
          int delayMs,
      @Doc(
              value = "How many requests the rule is good for. By default, all.",
              min = 1,
              max = 1_000_000)
          @Nullable Integer times,
      @Doc("For remove: a rule, such as m1.") @Nullable String id) {
    public Input {
      Verb verb = verbOf(action, url);
      boolean answers = Arguments.given(status, headers, body) > 0;
      boolean hasEffect = answers || fail || delayMs > 0;
      Arguments.require(
          verb != Verb.ADD || (url != null && !url.isBlank() && hasEffect),
          "A rule needs a url, and what to do with its requests.",
          "Give url, and status, body, fail or delay_ms.");
      Arguments.require(
          verb == Verb.ADD || (!hasEffect && Arguments.given(url, method, times) == 0),
          "A rule's url and effects are for add.",
          "Give add with a url, or remove with an id.");
      Arguments.require(
          (verb == Verb.REMOVE) == (id != null),
          "remove and id go together.",
          "list shows the ids.");
      Arguments.require(
          !(fail && answers),
          "A request that fails gets no answer.",
          "Leave out fail, or status, headers and body.");
      Arguments.require(
          url == null
              || (url.length() <= LONGEST_PATTERN
                  && url.strip().matches("[!-~]*")
                  && !url.contains("#")),
          "url cannot match: a request's address has no fragment, space or letter beyond ASCII, and"
              + " a pattern has at most "
              + LONGEST_PATTERN
              + " characters.",
          "Write it as the network log does.");
      Arguments.require(
          method == null || method.strip().matches("[A-Za-z-]{1,30}"),
          "method is not one word.",
          "Give one such as GET or POST.");
    }
  }

  public record Listed(
      @Doc("Its name.") String id,
      @Doc("Its pattern.") String url,
      @Doc("Its method, if it has one.") @Nullable String method,
      @Doc("What it does.") String effect,
      @Doc("How many requests it has taken.") int used,
      @Doc("How many it is good for, if not all.") @Nullable Integer times) {
    static Listed of(Mocks.Entry entry) {
      Rule rule = entry.rule();
      return new Listed(
          entry.id(), rule.url().text(), rule.method(), rule.effect(), entry.used(), rule.times());
    }

    String line() {
      String request = (method == null ? "" : method + " ") + Texts.shorten(url, 200);
      return "%s %s: %s, used %d%s"
          .formatted(id, request, effect, used, times == null ? "" : " of " + times);
    }
  }

  public record Result(
      @Doc("The rule that was added.") @Nullable String id,
      @Doc("The rules, in the order in which they are tried.") List<Listed> rules) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Mocks mocks = call.workspace().mocks();
    // Notices a browser that has been lost, which could not be told of a rule.
    var _ = call.browser().openTabs();
    Verb verb = verbOf(input.action(), input.url());
    String added = null;
    String done =
        switch (verb) {
          case ADD -> {
            Listed rule = Listed.of(mocks.add(ruleOf(input), call.deadline()));
            added = rule.id();
            yield "Added " + rule.line() + ".";
          }
          case REMOVE -> remove(mocks, Objects.requireNonNull(input.id()));
          case CLEAR -> "Removed " + Texts.count(mocks.clear(), "rule") + ".";
          case LIST -> Texts.count(mocks.all().size(), "rule") + ".";
        };
    List<Listed> rules = mocks.all().stream().map(Listed::of).toList();
    var prose = new Prose();
    if (verb == Verb.LIST) {
      rules.forEach(rule -> prose.line(rule.line()));
    }
    return Reply.of(new Result(added, rules), done, prose);
  }

  private static Verb verbOf(@Nullable Verb given, @Nullable String url) {
    return given != null ? given : url != null ? Verb.ADD : Verb.LIST;
  }

  private static Rule ruleOf(Input input) {
    String url = Objects.requireNonNull(input.url()).strip();
    Verdict verdict =
        Arguments.given(input.status(), input.headers(), input.body()) > 0
            ? MockedAnswer.of(
                url, Objects.requireNonNullElse(input.status(), 200), input.headers(), input.body())
            : input.fail() ? new Verdict.Fail() : new Verdict.Proceed();
    String method = input.method() == null ? null : input.method().strip().toUpperCase(Locale.ROOT);
    return new Rule(
        new UrlPattern(url),
        method,
        input.types().stream().map(use -> use.name().toLowerCase(Locale.ROOT)).toList(),
        verdict,
        Duration.ofMillis(input.delayMs()),
        input.times());
  }

  private static String remove(Mocks mocks, String given) {
    String id = "m" + given.strip().replaceFirst("^[mM]", "");
    if (!mocks.remove(id)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no rule " + Texts.quote(given) + ".",
          "list shows the ids.");
    }
    return "Removed " + id + ".";
  }
}
