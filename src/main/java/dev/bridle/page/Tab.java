package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.TabEvent;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A tab, and what the browser has reported of it. The driver's thread writes; calls read. */
public final class Tab {
  /** Not all that is waited for shows as a mutation: an animation's end, a change in a frame. */
  private static final Duration RECHECK = Duration.ofMillis(100);

  private static final Duration BREATH = Duration.ofMillis(5);
  private static final Duration PARSING_TIME = Duration.ofSeconds(2);

  private final BrowserTab port;
  private final Refs refs;
  private final Signal signal;
  private final Frame top;
  private final Loads loads;
  private final Logs logs = new Logs();
  private final Scope scope = new Scope(this);
  private final Mouse mouse = new Mouse();
  private final AtomicInteger dialogsClosed = new AtomicInteger();
  private final AtomicInteger popupsRequested = new AtomicInteger();
  private final AtomicReference<TabEvent.@Nullable Chooser> chooser = new AtomicReference<>();
  private volatile TabEvent.@Nullable DialogOpened dialog;
  private volatile boolean popup;
  private volatile boolean closed;
  private volatile boolean crashed;
  private long heardLoads = Long.MAX_VALUE;
  private int heardLogs = Integer.MAX_VALUE;
  private String id = "";
  private String title = "";
  private String heardUrl = "";
  private @Nullable Traces traces;
  private @Nullable String entered;

  Tab(BrowserTab port, Refs refs, Signal signal) {
    this.port = port;
    this.refs = refs;
    this.signal = signal;
    this.top = new Frame(this, port.top(), null);
    this.loads = new Loads(port.top());
  }

  void on(TabEvent event, boolean logged) {
    loads.on(event);
    if (logged) {
      logs.on(event);
    }
    switch (event) {
      case TabEvent.DialogOpened opened -> dialog = opened;
      case TabEvent.DialogClosed _ -> {
        dialog = null;
        dialogsClosed.incrementAndGet();
      }
      case TabEvent.PopupRequested _ -> popupsRequested.incrementAndGet();
      case TabEvent.ChooserOpened opened -> chooser.set(opened.chooser());
      case TabEvent.Opened _ -> popup = true;
      case TabEvent.Closed _ -> closed = true;
      case TabEvent.Crashed _ -> crashed = true;
      default -> {}
    }
  }

  /** "t1", "t2"… */
  public String id() {
    return id;
  }

  void name(String id) {
    this.id = id;
  }

  public BrowserTab port() {
    return port;
  }

  public Frame top() {
    return top;
  }

  public Scope scope() {
    return scope;
  }

  public Mouse mouse() {
    return mouse;
  }

  /** What a field was seen to hold after input. */
  public void noteEntered(String held) {
    entered = held;
  }

  /** The latest of those, which can be taken once. */
  public Optional<String> takeEntered() {
    Optional<String> taken = Optional.ofNullable(entered);
    entered = null;
    return taken;
  }

  public Loads loads() {
    return loads;
  }

  public Logs logs() {
    return logs;
  }

  public Signal signal() {
    return signal;
  }

  public String url() {
    return loads.url();
  }

  /** Where a tab that replaces it belongs. Some browsers blank a tab as it crashes. */
  public String urlToReopen() {
    return crashed && url().equals("about:blank") && !heardUrl.isEmpty() ? heardUrl : url();
  }

  /** The title now, or as last seen if the page is not answering. */
  public String title(Deadline deadline) {
    try {
      if (loads.destination().isEmpty()) {
        title = top.call("place", deadline).path("title").asString("");
      }
    } catch (Failure _) {
      // As last seen.
    }
    return title;
  }

  public Optional<TabEvent.DialogOpened> dialog() {
    return Optional.ofNullable(isGone() ? null : dialog);
  }

  /** Answers the open dialog, and returns once the browser has said that it is closed. */
  public void answerDialog(boolean accept, String text, Deadline deadline) {
    int before = dialogsClosed.get();
    port.answerDialog(accept, text, deadline);
    signal.await(() -> isGone() || dialogsClosed.get() > before, deadline);
  }

  public int popupsRequested() {
    return popupsRequested.get();
  }

  public boolean hasChooser() {
    return chooser.get() != null;
  }

  /** The file chooser that the page opened, which can be taken once. */
  public Optional<TabEvent.Chooser> takeChooser() {
    return Optional.ofNullable(chooser.getAndSet(null));
  }

  /** Whether a page opened it, and it has yet to load anything. */
  boolean isEmptyPopup() {
    return popup && url().equals("about:blank");
  }

  public boolean isClosed() {
    return closed;
  }

  public boolean isGone() {
    return closed || crashed;
  }

  /** Whether there is no point in waiting for the page. */
  public boolean isBlocked() {
    return isGone() || dialog != null;
  }

  /** Has the elements that targets find from now on traced. Null ends that. */
  public void traceInto(@Nullable Traces wanted) {
    traces = wanted;
  }

  void noteFound(Target target, Element element) {
    if (traces != null) {
      traces.follow(target, element);
    }
  }

  Refs refs() {
    return refs;
  }

  Element element(Target.Ref ref, Deadline deadline) {
    String holder = refs.tabOf(ref);
    if (!holder.equals(id)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "%s is in tab %s, but this call works in %s.".formatted(ref, holder, id),
          "Use targets of one tab.");
    }
    return refs.element(ref, this, deadline);
  }

  /** Another server has been working in it under this name, and has told what there was to tell. */
  void inherit(String name) {
    id = name;
    popup = false;
    chooser.set(null);
    mouse.restAt(null);
    heardLogs = logs.mark();
    noteHeard();
  }

  /** The caller has seen the page as it is now. An error is heard only once it has been told. */
  public void noteHeard() {
    heardLoads = loads.mark();
    heardLogs = Math.min(heardLogs, logs.mark());
    heardUrl = url();
  }

  /** The uncaught errors since a mark of the logs, and any older ones that have not been told. */
  public List<Logs.Message> untoldErrors(int since) {
    return logs.messagesSince(Math.min(since, heardLogs)).stream()
        .filter(Logs.Message::uncaught)
        .toList();
  }

  /** A reply tells of these, which came from {@link #untoldErrors}. */
  public void noteTold(List<Logs.Message> errors) {
    if (!errors.isEmpty()) {
      heardLogs = errors.getLast().number();
    }
  }

  /** What the page has done by itself since then, that a caller must know before it acts. */
  public List<String> unheard() {
    List<String> notes = new ArrayList<>();
    if (loads.hasNewDocument(port.top(), heardLoads)) {
      notes.add("Before this call, the tab had loaded " + Texts.shorten(url(), 200) + ".");
    }
    List<Logs.Message> errors = untoldErrors(heardLogs);
    noteTold(errors);
    errors.stream()
        .findFirst()
        .ifPresent(error -> notes.add("Page error before this call: " + Texts.quote(error.text())));
    noteHeard();
    return notes;
  }

  public void requireNoDialog() {
    dialog()
        .ifPresent(open -> {
          throw new DialogOpen(open);
        });
  }

  /** Waits out a navigation that is under way, since the page that it leaves no longer answers. */
  public void awaitDocument(Deadline deadline) {
    if (loads.destination().isPresent()) {
      signal.await(() -> isBlocked() || loads.destination().isEmpty(), deadline.reserving(RECHECK));
      signal.await(
          () -> isBlocked() || !loads.isParsing(),
          deadline.reserving(PARSING_TIME).atMost(PARSING_TIME));
    }
    requireNoDialog();
    loads
        .destination()
        .ifPresent(url -> {
          throw new Failure(
              ErrorCode.TIMEOUT,
              "The tab is still waiting for " + Texts.shorten(url, 200) + ".",
              "Retry, or navigate elsewhere.");
        });
  }

  /** Waits until a frame may look different. False if the time is up. */
  public boolean awaitChange(Frame frame, Deadline deadline) {
    deadline.pause(BREATH);
    try {
      if (!deadline.isOver()) {
        frame.call(
            "nextChange",
            Json.object().put("ms", deadline.atMost(RECHECK).remainingMillis()),
            deadline);
      }
    } catch (DocumentGone | Deadline.Expired _) {
      // A new document is a change too.
    }
    return !deadline.isOver();
  }

  /** Whether the page's scripts let it answer in time. */
  public boolean responds(Deadline deadline) {
    try {
      top.call("place", deadline);
      return true;
    } catch (DocumentGone | DialogOpen _) {
      return true;
    } catch (Failure _) {
      return false;
    }
  }
}
