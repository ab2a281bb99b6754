package dev.bridle.action.control;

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
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.Size;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.OptionKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.profile.Profiles;
import dev.bridle.text.Texts;
import dev.bridle.workspace.WorkspaceBrowser;
import dev.bridle.workspace.options.Choices;
import dev.bridle.workspace.options.Option;
import dev.bridle.workspace.recording.Recorder;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Opens, changes and closes a workspace's browser. */
@ActionSpec(
    name = "session",
    effect = Effect.ACTS,
    varies = true,
    positional = "action",
    summary =
        "This workspace's browser, which opens by itself. set changes it; close keeps logins; forget"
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
      @Doc("For open and set. A change reopens the browser.") @Nullable Kind browser,
      @Doc(
              "For open and set: the key or id of a profile, whose options, rules, node and model it takes.")
          @Nullable String profile,
      @Doc("Show a window. A change reopens the browser.") @Nullable Boolean headed,
      @Doc(value = "The viewport's width.", min = 100, max = 10_000) @Nullable Integer width,
      @Doc(value = "The viewport's height.", min = 100, max = 10_000) @Nullable Integer height,
      @Doc(
              value =
                  "For open and set: record a video until close, which gives its file. A change reopens the browser.",
              hint = "Video, until close")
          @Nullable Boolean record,
      @Doc(
              value = "For open: start blank, with no logins.",
              hint = "Start blank",
              fallback = "false")
          boolean fresh,
      @Doc(
              value =
                  "Browser options, named as their settings are without `browser.`: viewport, device, locale, time_zone, headers, proxy, allow_origins and more. null takes one back.",
              hint = "Such as device, locale, headers, proxy")
          @Nullable ObjectNode options) {
    public Input {

      Arguments.require(
          action == Verb.OPEN
              || action == Verb.SET
              || (Arguments.given(profile, width, height) == 0
                  && !Objects.equals(headed, true)
                  && !Objects.equals(record, true)
                  && (options == null || options.isEmpty())),
          "profile, width, height, headed, record and options are for open and set.",
          "Give one of those actions.");
      Arguments.require(
          !fresh || action == Verb.OPEN || action == Verb.FORGET,
          "fresh is for open.",
          "Give that action.");
    }

    /** The options, and the arguments that are options too. */
    ObjectNode chosen() {
      ObjectNode all = options == null ? Json.object() : options.deepCopy();
      if (browser != null) {
        all.put("browser", browser.name());
      }
      if (headed != null) {
        all.put("headed", headed);
      }
      if (record != null) {
        all.put("record", record);
      }
      if (width != null) {
        all.put("width", width);
      }
      if (height != null) {
        all.put("height", height);
      }
      return all;
    }
  }

  public record Result(
      @Doc("Whether a browser is open.") boolean open,
      @Doc("Its name and version, or its kind while it is closed.") String browser,
      @Doc("Whether it has a window.") boolean headed,
      @Doc("Whether it is being recorded.") boolean recording,
      @Doc("The viewport's width.") int width,
      @Doc("The viewport's height.") int height,
      @Doc("How many tabs are open.") int tabs,
      @Doc("The current tab's address.") @Nullable String url,
      @Doc("The options that are set, without passwords and headers' values.")
          ObjectNode options) {}

  /** Whoever chooses the proxy, or lets any certificate pass, can serve any page as any site. */
  @Override
  public Effect effect(Input input, Effect declared) {
    for (var option : input.chosen().properties()) {
      boolean on =
          !option.getValue().asString("on").matches("(?i)|false") && !option.getValue().isNull();
      if (on
          && Option.find(option.getKey())
              .map(Option::setting)
              .filter(List.of(OptionKeys.PROXY, OptionKeys.IGNORE_CERTIFICATE_ERRORS)::contains)
              .isPresent()) {
        return Effect.SCRIPTS;
      }
    }
    return input.action() == Verb.FORGET || input.fresh() ? declared : Effect.MOVES;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    WorkspaceBrowser browser = call.browser();
    Deadline deadline = call.deadline();
    switch (input.action()) {
      case STATUS -> {}
      case CLOSE -> browser.close(deadline);
      case FORGET -> forget(browser, deadline);
      case OPEN, SET -> change(input, call);
    }
    Result result = status(browser, call.workspace().recorder());
    return Reply.of(
        result,
        describe(input.action(), call.workspace().name(), result) + describe(result.options()));
  }

  private static void forget(WorkspaceBrowser browser, Deadline deadline) {
    browser.forget(deadline);
    browser.configure(browser.choices().withoutLogins().withoutVideo(), deadline);
  }

  private static void change(Input input, Call call) {
    WorkspaceBrowser browser = call.browser();
    boolean opens = input.action() == Verb.OPEN || browser.isOpen();
    Choices before = input.fresh() ? browser.choices().withoutLogins() : browser.choices();
    Choices wanted = before;
    for (ObjectNode options : List.of(optionsOf(input.profile(), call), input.chosen())) {
      wanted = input.fresh() ? wanted.withAnyRules(options) : wanted.with(options);
    }
    if (wanted.chosen(RecordingKeys.RECORD).orElse(false)) {
      call.workspace().recorder().requirePossible();
    }
    if (input.fresh()) {
      forget(browser, call.deadline());
    }
    try {
      browser.configure(wanted, call.deadline());
      if (opens) {
        browser.tabs(call.deadline());
      }
    } catch (Failure e) {
      // What this browser refuses would make every later call fail too.
      if (e.code() != ErrorCode.TIMEOUT) {
        browser.configure(before, call.deadline());
      }
      throw e;
    }
    if (opens) {
      showPage(call);
    }
  }

  private static ObjectNode optionsOf(@Nullable String profile, Call call) {
    return profile == null
        ? Json.object()
        : new Profiles(call.workspace().store(), call.settings())
            .get(call.caller().subject(), profile.strip(), call.deadline())
            .requireActive()
            .options();
  }

  private static void showPage(Call call) {
    // The page answers a new size in its next frames.
    Act act = call.actIn(call.browser().tab(call.deadline()));
    act.awaitPaint();
    act.settle();
  }

  private static Result status(WorkspaceBrowser browser, Recorder recorder) {
    Optional<Tabs> tabs = browser.openTabs();
    BrowserOptions options = browser.options();
    Size size =
        tabs.flatMap(Tabs::current)
            .flatMap(tab -> tab.port().ownViewport())
            .orElse(options.viewport());
    return new Result(
        tabs.isPresent(),
        tabs.map(open -> open.context().product()).orElse(options.kind()),
        tabs.map(open -> open.context().isHeaded()).orElse(options.headed()),
        recorder.isRecording(),
        size.width(),
        size.height(),
        tabs.map(open -> open.all().size()).orElse(0),
        tabs.flatMap(Tabs::current).map(Tab::url).orElse(null),
        browser.choices().shown());
  }

  private static String describe(ObjectNode options) {
    return options.isEmpty()
        ? ""
        : options
            .propertyStream()
            .map(option -> option.getKey() + "=" + Json.text(option.getValue()))
            .collect(Collectors.joining(" ", "\nOptions: ", ""));
  }

  private static String describe(Verb done, String workspace, Result now) {
    if (!now.open()) {
      String kept =
          done == Verb.CLOSE
              ? " Its cookies and its page are kept for the next."
              : done == Verb.FORGET ? " Its logins are erased." : "";
      if (!kept.isEmpty() && now.browser().equals(ExtensionKeys.ATTACHED)) {
        kept = " Its own tabs and container are gone. The user's tabs and logins are as they were.";
      }
      return "Workspace " + workspace + " has no browser open." + kept;
    }
    return "Workspace %s: %s, %s, %dx%d, %s%s"
        .formatted(
            workspace,
            now.browser(),
            (now.headed() ? "headed" : "headless") + (now.recording() ? ", recording" : ""),
            now.width(),
            now.height(),
            Texts.count(now.tabs(), "tab"),
            now.url() == null ? "." : ", at " + Snapshot.shown(now.url()));
  }
}
