package dev.bridle.action.navigation;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Effects;
import dev.bridle.action.Reply;
import dev.bridle.action.Report;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Act;
import dev.bridle.page.settle.Aftermath;
import dev.bridle.page.settle.Navigation;
import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens a page. */
@ActionSpec(
    name = "navigate",
    effect = Effect.MOVES,
    positional = "url",
    summary = "Open a URL in a real browser, and get the page's snapshot.")
public final class Navigate implements Action<Navigate.Input, Effects> {
  public record Input(
      @Doc(value = "An address; or back, forward or reload.", hint = "Or back, forward, reload")
          String url,
      @Doc(
              value =
                  "Wait, however long it takes, for the load event, or for that and half a second with no request open.",
              listed = false)
          Navigation.@Nullable Milestone waitUntil) {}

  @Override
  public Reply<Effects> run(Input input, Call call) {
    String word = input.url().strip().toLowerCase(Locale.ROOT);
    String url =
        Set.of("back", "forward", "reload").contains(word) ? null : call.allowedUrl(input.url());
    // A reload must find the page that a crash took.
    if (word.equals("reload")) {
      call.browser().tab(call.deadline());
    }
    Act act = call.actIn(call.browser().tabToLeave(call.deadline()));
    int mark = act.tab().logs().mark();
    try {
      return go(url, word, input.waitUntil(), act, call);
    } catch (Failure e) {
      Failure worded = e.code() == ErrorCode.NAVIGATION_FAILED ? withStatus(e, act.tab(), mark) : e;
      throw call.workspace().fence().explain(worded, act.tab(), mark);
    }
  }

  /** A server that answered with no page, as with an empty 404, is running: say what it said. */
  private static Failure withStatus(Failure failure, Tab tab, int mark) {
    return tab.logs()
        .documentSince(mark, tab.top().port())
        .filter(request -> request.status() >= 400 || request.status() == 204)
        .map(request ->
            new Failure(
                ErrorCode.NAVIGATION_FAILED,
                "%s answered HTTP %d, with no page to show."
                    .formatted(Snapshot.shown(request.sent().url()), request.status()),
                "Check the address, and whether it needs a login.",
                failure))
        .orElse(failure);
  }

  /** A browser would ask first: the form may have placed an order. */
  private static void requireNoRepost(Tab tab) {
    if (tab.logs()
        .documentSince(0, tab.top().port())
        .filter(request -> request.sent().method().equals("POST"))
        .isPresent()) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "This page is the answer to a form, and reloading would send the form again.",
          "Navigate to its address instead, or go back and submit the form if that is meant.");
    }
  }

  private static Reply<Effects> go(
      @Nullable String url,
      String word,
      Navigation.@Nullable Milestone milestone,
      Act act,
      Call call) {
    int mark = act.tab().logs().mark();
    var navigation = new Navigation(act);
    if (url != null) {
      navigation.to(url);
    } else if (word.equals("reload")) {
      requireNoRepost(act.tab());
      navigation.reload();
    } else {
      navigation.traverse(word.equals("back") ? -1 : 1);
    }
    if (milestone != null) {
      navigation.await(milestone, mark);
    }
    Aftermath aftermath = act.finish();
    if (aftermath.loadError() != null) {
      throw new Failure(
          ErrorCode.NAVIGATION_FAILED,
          "Loading %s %s.".formatted(Snapshot.shown(act.tab().url()), aftermath.loadError()),
          "Check that its server is running.");
    }
    return new Report(aftermath, call).after("");
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.NAVIGATION_TIMEOUT);
  }
}
