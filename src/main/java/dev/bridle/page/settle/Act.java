package dev.bridle.page.settle;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Frame;
import dev.bridle.page.Overseer;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Aftermath.View;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One action on a page, from noting how things stand to telling what it caused. */
public final class Act {
  /** Kept in hand for looking at the page once the waiting is over. */
  private static final Duration TIME_TO_LOOK = Duration.ofSeconds(1);

  private static final Duration TIME_TO_REPLY = Duration.ofMillis(50);

  /** How long a tab, a download or an answer that the page asked for is given to show. */
  private static final Duration ANNOUNCED_TIME = Duration.ofSeconds(1);

  private static final Duration ANSWER_TIME = Duration.ofMillis(500);
  private static final Duration DOWNLOAD_TIME = Duration.ofMillis(300);

  /** A script in the head that never loads holds up the parser for ever. */
  private static final Duration PARSING_TIME = Duration.ofSeconds(10);

  private static final Duration LONGEST_AFTER_PARSING = Duration.ofMillis(4500);

  private final Tabs tabs;
  private final Patience patience;
  private final Deadline deadline;
  private final int downloadMark;
  private Overseer overseer = Overseer.NOBODY;
  private Tab tab;
  private Settler settler;
  private long loadMark;
  private int logMark;
  private int popupMark;
  private boolean announced;

  /** The address at the start, if there is a page to compare with. */
  private @Nullable String before;

  private Settler.@Nullable Outcome settled;
  private @Nullable Deadline cap;
  private @Nullable Deadline answerTime;

  /** An action that is to end on another page, so that there is nothing to compare with. */
  public Act(Tabs tabs, Tab tab, Patience patience, Deadline deadline) {
    this.tabs = tabs;
    this.patience = patience;
    this.deadline = deadline;
    this.downloadMark = tabs.downloads().mark();
    this.tab = tab;
    this.loadMark = tab.loads().mark();
    this.logMark = tab.logs().mark();
    this.popupMark = tab.popupsRequested();
    this.settler = new Settler(tab, loadMark);
    tab.takeChooser();
    tab.top().beginWithNextCall(null);
  }

  /** Notes how the page is, and has it keep the books on what follows. */
  public Act watch() {
    tab.top().surveyAll("begin", opening(), deadline, (_, _) -> {});
    before = tab.url();
    return this;
  }

  /** As {@link #watch}, for an action that starts by asking the page script for an element. */
  public Act watchFromNextCall() {
    if (tab.top().hasChildren()) {
      return watch();
    }
    tab.top().beginWithNextCall(opening());
    before = tab.url();
    return this;
  }

  private ObjectNode opening() {
    return Json.object().put("shortTimerMs", patience.shortTimer().toMillis());
  }

  /** Goes on from the action that a dialog interrupted. */
  public Act resume() {
    before = tab.url();
    return this;
  }

  public Act overseenBy(Overseer other) {
    overseer = other;
    return this;
  }

  public Overseer overseer() {
    return overseer;
  }

  public Tab tab() {
    return tab;
  }

  public Deadline deadline() {
    return deadline;
  }

  /** To be called before input to a frame, whose work is then awaited too. */
  public void involve(Frame frame) {
    settler.involve(frame);
    settled = null;
    cap = null;
  }

  /** Scrolling and hovering show their effects only when the browser next paints. */
  public void awaitPaint() {
    settler.awaitPaint();
  }

  /** Waits for what the input so far has started. */
  public void settle() {
    cap = null;
    settled = settler.settle(cap(), deadline.reserving(TIME_TO_REPLY), false);
  }

  /** Waits for a new document to be parsed. The cap counts from then. */
  void awaitParsing() {
    tab.signal()
        .await(
            () -> tab.isBlocked() || !tab.loads().isParsing(),
            deadline.reserving(TIME_TO_LOOK).atMost(PARSING_TIME));
    cap = cap().atMost(tab.loads().isParsing() ? Duration.ZERO : LONGEST_AFTER_PARSING);
  }

  /** Lets the page settle, and looks at what has changed. */
  public Aftermath finish() {
    Settler.Outcome outcome = followTabs(settled != null ? settled : settleOn());
    View view = null;
    String busy = outcome.busy();
    while (view == null) {
      if (tabs.current().isEmpty()) {
        return new Aftermath(null, new Aftermath.Unseen(), "", 0, null, List.of(), List.of());
      }
      if (tab.isGone()) {
        throw new Failure(
            ErrorCode.BROWSER_LOST,
            "The tab crashed during the action.",
            "The next call reopens it.");
      }
      try {
        view = outcome.answers() ? look(outcome) : new Aftermath.Unseen();
      } catch (Failure e) {
        if (e.code() != ErrorCode.TIMEOUT && !tab.isBlocked()) {
          throw e;
        }
        // A tab that closed just then gives way to another.
        view = tab.isGone() ? null : new Aftermath.Unseen();
        busy = tab.isBlocked() ? "" : "too slow to be read in time";
      }
      if (view == null) {
        outcome = followTabs(settleOn());
        busy = outcome.busy();
      }
    }
    List<String> downloads = tabs.downloads().runningSince(downloadMark);
    return Aftermath.of(
        tab,
        loadMark,
        logMark,
        view,
        downloads.isEmpty() ? busy : "downloading " + Texts.quote(downloads.getFirst()));
  }

  private Deadline cap() {
    if (cap == null) {
      cap = deadline.reserving(TIME_TO_LOOK).atMost(patience.cap());
    }
    return cap;
  }

  private Settler.Outcome settleOn() {
    return settler.settle(cap(), deadline.reserving(TIME_TO_REPLY), before != null);
  }

  /**
   * Waits for the tabs and downloads that were asked for, and moves to whichever tab is current.
   */
  private Settler.Outcome followTabs(Settler.Outcome outcome) {
    if (tab.popupsRequested() > popupMark) {
      popupMark = tab.popupsRequested();
      announced = true;
      tab.signal().await(tabs::hasPopup, deadline.reserving(TIME_TO_LOOK).atMost(ANNOUNCED_TIME));
    }
    // A navigation that leaves the page as it was has most likely turned into a download.
    if (outcome.downloadAsked() || tab.loads().wasAbandoned(loadMark)) {
      announced = true;
      Deadline soon = outcome.downloadAsked() ? cap() : cap().atMost(DOWNLOAD_TIME);
      tab.signal().await(() -> tabs.downloads().mark() > downloadMark, soon);
    }
    Settler.Outcome latest = outcome;
    // A tab that was opened for a download, or for a log-in, closes again at once.
    for (int turn = 0; turn < 2; turn++) {
      Tab opener = tab;
      tabs.reconcile(true);
      tab = tabs.current().orElse(tab);
      if (!tab.equals(opener)) {
        latest = enter(turn == 0 && !opener.isClosed());
      }
    }
    tab.signal().await(() -> tabs.downloads().runningSince(downloadMark).isEmpty(), cap());
    return latest;
  }

  private Settler.Outcome enter(boolean isNew) {
    before = null;
    loadMark = isNew ? 0 : tab.loads().mark();
    logMark = isNew ? 0 : tab.logs().mark();
    popupMark = tab.popupsRequested();
    settler = new Settler(tab, loadMark);
    // A new tab is blank until its first navigation starts.
    tab.signal()
        .await(
            () -> !isNew || tab.isBlocked() || tab.loads().mark() > 0, cap().atMost(ANSWER_TIME));
    cap = null;
    return settleOn();
  }

  /** What there is to see; or null, if looking showed that there is more to wait for. */
  private @Nullable View look(Settler.Outcome outcome) {
    Deadline inTime = deadline.reserving(TIME_TO_REPLY);
    if (before == null
        || settler.isNewDocument(tab.top())
        || !pageOf(before).equals(pageOf(tab.url()))) {
      List<Frame> frames = new ArrayList<>();
      if (outcome.framed()) {
        tab.top().surveyAll("frames", Json.object(), inTime, (frame, _) -> frames.add(frame));
      }
      return involves(frames) ? null : new Aftermath.NewPage(Snapshot.of(tab, inTime));
    }
    var changes = new ChangeList(tab, before, isAlone() ? outcome.changes() : null, inTime);
    if (changes.isOfNewPage()) {
      return new Aftermath.NewPage(Snapshot.of(tab, inTime));
    }
    if (involves(changes.stirredFrames())) {
      return null;
    }
    // Before saying that nothing changed, give a socket or a worker time to answer.
    if (changes.isEmpty() && outcome.asked()) {
      answerTime = answerTime != null ? answerTime : cap().atMost(ANSWER_TIME);
      if (tab.awaitChange(tab.top(), answerTime)) {
        return null;
      }
    }
    return changes.view(outcome.laterMs());
  }

  /** No tab or download has been waited for since the page settled. */
  private boolean isAlone() {
    return !announced && tabs.downloads().mark() == downloadMark;
  }

  /** Whether any of the frames has yet to be waited for, and there is time to. */
  private boolean involves(List<Frame> frames) {
    boolean any = false;
    for (Frame frame : frames) {
      any |= settler.involve(frame);
    }
    return any && !cap().isOver();
  }

  /** A fragment is a place in a page, unless it is a route. */
  private static String pageOf(String url) {
    int fragment = url.indexOf('#');
    return fragment < 0 || url.startsWith("#/", fragment) || url.startsWith("#!", fragment)
        ? url
        : url.substring(0, fragment);
  }
}
