package dev.bridle.action.navigation;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Navigation;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists, opens, switches and closes tabs. */
@ActionSpec(
    name = "tabs",
    effect = Effect.ACTS,
    varies = true,
    positional = {"action", "tab"},
    summary = "List, open, switch or close tabs. A new tab becomes current.")
public final class ManageTabs implements Action<ManageTabs.Input, ManageTabs.Result> {
  /** What to do. */
  public enum Verb {
    LIST,
    NEW,
    SWITCH,
    CLOSE
  }

  public record Input(
      @Doc(value = "What to do.", fallback = "list") Verb action,
      @Doc(
              value =
                  "The tab to switch to or close, such as t2. Close takes the current one by default.",
              hint = "t1, t2…")
          @Nullable String tab,
      @Doc("What to load in a new tab.") @Nullable String url) {
    public Input {
      Arguments.require(
          action != Verb.SWITCH || tab != null, "switch needs a tab.", "Give one, such as t1.");
      Arguments.require(
          url == null || action == Verb.NEW,
          "url is for a new tab.",
          "Give the action new, or use navigate.");
      Arguments.require(
          tab == null || action == Verb.SWITCH || action == Verb.CLOSE,
          "tab is for switch and close.",
          "Give one of those actions, or url for a new tab.");
    }
  }

  public record Entry(
      @Doc("Its name.") String tab,
      @Doc("Its address.") String url,
      @Doc("Its title.") String title,
      @Doc("Whether calls go to it.") boolean current) {}

  public record Result(@Doc("The tabs that are open now.") List<Entry> tabs) {}

  /** A tab that is slower than this is listed under the title that it last had. */
  private static final Duration TITLE_TIME = Duration.ofMillis(200);

  @Override
  public Effect effect(Input input, Effect declared) {
    return Effect.MOVES;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    return switch (input.action()) {
      case LIST -> list("", call);
      case NEW -> open(input.url(), call);
      case SWITCH -> {
        Tabs tabs = call.browser().openTabs().orElseThrow(ManageTabs::noTab);
        tabs.select(tabs.find(Objects.requireNonNull(input.tab())));
        Tab tab = call.browser().tab(call.deadline());
        yield show("Switched to " + tab.id() + ".", call.actIn(tab), call);
      }
      case CLOSE -> close(input.tab(), call);
    };
  }

  private static Reply<Result> open(@Nullable String given, Call call) {
    String url = given == null ? null : call.allowedUrl(given);
    Tab tab = call.browser().newTab(call.deadline());
    Act act = call.actIn(tab);
    if (url != null) {
      try {
        new Navigation(act).to(url);
      } catch (Failure e) {
        Failure explained = call.workspace().fence().explain(e, tab, 0);
        call.tabs().close(tab);
        throw explained;
      }
    }
    return show("Opened tab " + tab.id() + ", which is now current.", act, call);
  }

  private static Reply<Result> close(@Nullable String id, Call call) {
    Optional<Tabs> open = call.browser().openTabs();
    Tab tab =
        open.flatMap(tabs -> id == null ? tabs.current() : Optional.of(tabs.find(id)))
            .orElseThrow(ManageTabs::noTab);
    open.orElseThrow().close(tab);
    return list("Closed " + tab.id() + ".", call);
  }

  private static Failure noTab() {
    return new Failure(ErrorCode.NOT_FOUND, "No tab is open.", "Use navigate to open one.");
  }

  private static Reply<Result> show(String done, Act act, Call call) {
    return new Report(act.finish(), call).after(done).withResult(entries(call));
  }

  private static Reply<Result> list(String done, Call call) {
    Result result = entries(call);
    Prose lines = Prose.of(result.tabs().isEmpty() ? "No tab is open." : "");
    for (Entry entry : result.tabs()) {
      lines.line(
          entry.tab()
              + (entry.current() ? " (current) " : " ")
              + Texts.quote(entry.title())
              + " "
              + Snapshot.shown(entry.url()));
    }
    return Reply.of(result, done, lines);
  }

  private static Result entries(Call call) {
    List<Entry> entries = new ArrayList<>();
    call.browser()
        .openTabs()
        .ifPresent(tabs -> {
          for (Tab tab : tabs.all()) {
            String title = tab.title(call.deadline().atMost(TITLE_TIME));
            entries.add(
                new Entry(tab.id(), tab.url(), title, tabs.current().equals(Optional.of(tab))));
          }
        });
    return new Result(entries);
  }
}
