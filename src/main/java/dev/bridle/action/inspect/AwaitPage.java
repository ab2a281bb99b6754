package dev.bridle.action.inspect;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Loads;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.text.Watched;
import java.time.Duration;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Waits for what the browser reports of a tab, so the page itself need not answer. */
@ActionSpec(
    name = "await",
    effect = Effect.READS,
    optIn = true,
    summary =
        "Wait until the address matches a regular expression, or the page is parsed or loaded.")
public final class AwaitPage implements Action<AwaitPage.Input, AwaitPage.Result> {
  private static final int LONGEST_PATTERN = 10_000;
  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(50);

  /** How far the page has come. */
  public enum State {
    PARSED,
    LOADED
  }

  public record Input(
      @Doc("A regular expression that a part of the address must match.") @Nullable String pattern,
      @Doc("What the page must be.") @Nullable State state) {
    public Input {
      Arguments.require(
          pattern != null || state != null,
          "await has nothing to wait for.",
          "Give pattern or state.");
      // Compiling a long literal takes time that grows with its square, and heeds no deadline.
      Arguments.require(
          pattern == null || pattern.length() <= LONGEST_PATTERN,
          "The address to wait for has over " + LONGEST_PATTERN + " characters.",
          "Give a part of it.");
    }
  }

  public record Result(@Doc("The address.") String url) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Pattern pattern = compile(Objects.requireNonNullElse(input.pattern(), ""));
    Deadline deadline = call.deadline();
    Tab tab = call.browser().tab(deadline);
    BooleanSupplier there =
        () ->
            hasReached(tab.loads(), input.state())
                && pattern.matcher(timed(Concealed.mask(tab.url()), deadline)).find();
    tab.signal()
        .await(
            () -> tab.isBlocked() || there.getAsBoolean(),
            deadline.reserving(TIME_TO_REFUSE).patience());
    if (there.getAsBoolean()) {
      return Reply.of(new Result(tab.url()), "At " + Snapshot.shown(tab.url()));
    }
    tab.requireNoDialog();
    throw new Failure(
        ErrorCode.EXPECTATION_FAILED,
        "The tab is %s %s."
            .formatted(tab.loads().isLoaded() ? "at" : "still loading", Snapshot.shown(tab.url())),
        "Take a snapshot to see the page, or raise timeout_ms.");
  }

  private static boolean hasReached(Loads loads, @Nullable State state) {
    return state == null
        || (state == State.LOADED
            ? loads.isLoaded()
            : loads.destination().isEmpty() && !loads.isParsing());
  }

  private static Pattern compile(String pattern) {
    try {
      return Pattern.compile(pattern);
    } catch (PatternSyntaxException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Texts.quote(pattern) + " is not a regular expression.",
          e.getDescription() + ".",
          e);
    }
  }

  /** Ends a match that would backtrack past the deadline. */
  private static Watched timed(String text, Deadline deadline) {
    return new Watched(
        text,
        () -> {
          if (deadline.isOver()) {
            throw deadline.expired("the address to match");
          }
        });
  }
}
