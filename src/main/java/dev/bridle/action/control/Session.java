package dev.bridle.action.control;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Size;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Texts;
import dev.bridle.workspace.WorkspaceBrowser;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Opens, changes and closes a workspace's browser. */
@ActionSpec(
    name = "session",
    effect = Effect.ACTS,
    positional = "action",
    summary =
        "This workspace's browser, which opens by itself. set resizes it; close keeps cookies; forget"
            + " erases them. Each workspace name has a browser of its own.")
public final class Session implements Action<Session.Input, Session.Result> {
  /** What to do. */
  public enum Verb {
    STATUS,
    OPEN,
    SET,
    CLOSE,
    FORGET
  }

  /** A kind of browser. */
  public enum Kind {
    CHROME,
    FIREFOX
  }

  public record Input(
      @Doc(
              value =
                  "close keeps the cookies and the page for the next browser; forget keeps nothing.",
              fallback = "status")
          Verb action,
      @Doc("For open and set. firefox is not supported yet.") @Nullable Kind browser,
      @Doc("Named defaults. Not supported yet.") @Nullable String profile,
      @Doc("Show a window. A change reopens the browser.") @Nullable Boolean headed,
      @Doc(value = "The viewport's width.", min = 100, max = 10_000) @Nullable Integer width,
      @Doc(value = "The viewport's height.", min = 100, max = 10_000) @Nullable Integer height,
      @Doc(value = "Record a video. Not supported yet.", fallback = "false") boolean record,
      @Doc(
              value = "For open: start blank, with no logins.",
              hint = "Start blank",
              fallback = "false")
          boolean fresh,
      @Doc("Further browser options. None is supported yet.") @Nullable ObjectNode options) {
    public Input {
      Arguments.unsupported(browser == Kind.FIREFOX, "Firefox driver", "Use chrome.");
      Arguments.unsupported(profile != null, "profiles", "Leave profile out.");
      Arguments.unsupported(record, "recording", "Leave record out.");
      Arguments.unsupported(
          options != null && !options.isEmpty(), "further browser options", "Leave options out.");
      Arguments.require(
          action == Verb.OPEN
              || action == Verb.SET
              || (Arguments.given(width, height) == 0 && !Objects.equals(headed, true)),
          "width, height and headed are for open and set.",
          "Give one of those actions.");
      Arguments.require(
          !fresh || action == Verb.OPEN || action == Verb.FORGET,
          "fresh is for open.",
          "Give that action.");
    }
  }

  public record Result(
      @Doc("Whether a browser is open.") boolean open,
      @Doc("Its name and version, or its kind while it is closed.") String browser,
      @Doc("Whether it has a window.") boolean headed,
      @Doc("The viewport's width.") int width,
      @Doc("The viewport's height.") int height,
      @Doc("How many tabs are open.") int tabs,
      @Doc("The current tab's address.") @Nullable String url) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    WorkspaceBrowser browser = call.browser();
    Deadline deadline = call.deadline();
    switch (input.action()) {
      case STATUS -> {}
      case CLOSE -> browser.close(deadline);
      case FORGET -> browser.forget(deadline);
      case OPEN, SET -> {
        boolean opens = input.action() == Verb.OPEN || browser.isOpen();
        if (input.fresh() && input.action() == Verb.OPEN) {
          browser.forget(deadline);
        }
        browser.configure(wanted(input, browser.options()), deadline);
        if (opens) {
          // The page answers a new size in its next frames.
          Act act = call.actIn(browser.tab(deadline));
          act.awaitPaint();
          act.settle();
        }
      }
    }
    Result result = status(browser);
    return Reply.of(result, describe(input.action(), call.workspace().name(), result));
  }

  private static BrowserOptions wanted(Input input, BrowserOptions now) {
    var viewport =
        new Size(
            Objects.requireNonNullElse(input.width(), now.viewport().width()),
            Objects.requireNonNullElse(input.height(), now.viewport().height()));
    String kind =
        input.browser() == null ? now.kind() : input.browser().name().toLowerCase(Locale.ROOT);
    return new BrowserOptions(
        kind,
        Objects.requireNonNullElse(input.headed(), now.headed()),
        ContextOptions.of(viewport));
  }

  private static Result status(WorkspaceBrowser browser) {
    Optional<Tabs> tabs = browser.openTabs();
    BrowserOptions options = browser.options();
    return new Result(
        tabs.isPresent(),
        tabs.map(open -> open.context().product()).orElse(options.kind()),
        tabs.map(open -> open.context().isHeaded()).orElse(options.headed()),
        options.viewport().width(),
        options.viewport().height(),
        tabs.map(open -> open.all().size()).orElse(0),
        tabs.flatMap(Tabs::current).map(Tab::url).orElse(null));
  }

  private static String describe(Verb done, String workspace, Result now) {
    if (!now.open()) {
      String kept =
          done == Verb.CLOSE
              ? " Its cookies and its page are kept for the next."
              : done == Verb.FORGET ? " Its logins are erased." : "";
      return "Workspace " + workspace + " has no browser open." + kept;
    }
    return "Workspace %s: %s, %s, %dx%d, %s%s"
        .formatted(
            workspace,
            now.browser(),
            now.headed() ? "headed" : "headless",
            now.width(),
            now.height(),
            Texts.count(now.tabs(), "tab"),
            now.url() == null ? "." : ", at " + Snapshot.shown(now.url()));
  }
}
