package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.TabEvent;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tabs of a browser context, and which is current.
 *
 * <p>The driver's thread only records events. The list and the current tab change only on a call's
 * thread, in {@link #reconcile}, so that a call never has its tab changed under it.
 */
public final class Tabs {
  private final BrowserContext context;
  private final Interceptors interceptors;
  private final Refs refs;
  private final int mostTabs;
  private final Consumer<String> news;
  private final Signal signal = new Signal();
  private final Downloads downloads = new Downloads();
  private final Map<BrowserTab, Tab> byPort = new ConcurrentHashMap<>();
  private final Queue<Tab> popups = new ConcurrentLinkedQueue<>();

  /** By last use: the current tab is the last. */
  private final List<Tab> open = new CopyOnWriteArrayList<>();

  private int lastNumber;
  private volatile TabsAide aide = TabsAide.NONE;
  private volatile BiConsumer<BrowserTab, TabEvent> listener = (_, _) -> {};
  private volatile BooleanSupplier handedOver = () -> false;
  private volatile Function<String, Optional<String>> causes = _ -> Optional.empty();

  /** {@code news} hears what the caller should be told in the next reply. */
  public Tabs(BrowserContext context, Refs refs, int mostTabs, Consumer<String> news) {
    this.context = context;
    this.interceptors = new Interceptors(context);
    this.refs = refs;
    this.mostTabs = mostTabs;
    this.news = news;
    context.listen(this::onEvent);
  }

  private void onEvent(BrowserTab port, TabEvent event) {
    aide.on(port, event);
    // A download is not the tab's own affair: it may outlive the tab that was opened for it.
    if (!downloads.on(event)) {
      Tab tab = tabOf(port);
      if (event instanceof TabEvent.RequestEnded ended && ended.error() != null) {
        tab.logs().explain(ended.id(), causes);
      }
      // Before the tab, so that whoever waits on the tab finds that the listener has heard.
      listener.accept(port, event);
      tab.on(event, !isPrivate(event));
      if (event instanceof TabEvent.Opened) {
        if (byPort.size() > mostTabs) {
          port.close();
        }
        popups.add(tab);
      } else if (event instanceof TabEvent.Closed) {
        byPort.remove(port);
      } else if (event instanceof TabEvent.Remark(String text)) {
        news.accept(text);
      }
    } else if (event instanceof TabEvent.DownloadStarted) {
      // Some browsers close a tab that was opened only for a download, and some leave it blank.
      Tab tab = byPort.get(port);
      if (tab != null && tab.isEmptyPopup()) {
        port.close();
      }
    }
    signal.raise();
  }

  private Tab tabOf(BrowserTab port) {
    return byPort.computeIfAbsent(port, _ -> new Tab(port, refs, signal));
  }

  private Tab blank(@Nullable BrowserTab replaced, Deadline deadline) {
    Optional<BrowserTab> prepared = aide.nextTab(replaced, deadline);
    // What the aide did in it stays out of its logs.
    prepared.ifPresent(byPort::remove);
    return tabOf(prepared.orElseGet(() -> context.newTab(deadline)));
  }

  /** Sets the one aide. A tab that it makes through the context is not listed. */
  public void employ(TabsAide aide) {
    this.aide = aide;
  }

  /** Adds one who hears every event but downloads, on the driver's thread. It must not block. */
  public synchronized void addListener(BiConsumer<BrowserTab, TabEvent> another) {
    listener = listener.andThen(another);
  }

  /** Whether a page at this address is an aide's, and so none of the caller's. */
  public boolean hides(String url) {
    return aide.hides(url);
  }

  /** {@code handedOver} knows whether a person has the browser. It must not block. */
  public void keepPrivateWhile(BooleanSupplier handedOver) {
    this.handedOver = handedOver;
  }

  /** Whether an event that comes now may hold what a person typed, and so must not be kept. */
  public boolean isPrivate(TabEvent event) {
    return (event instanceof TabEvent.Logged
            || event instanceof TabEvent.RequestSent
            || event instanceof TabEvent.Loading)
        && handedOver.getAsBoolean();
  }

  /** {@code causes} may know why a request for an address failed. It must not block. */
  public void explainFailuresWith(Function<String, Optional<String>> causes) {
    this.causes = causes;
  }

  public BrowserContext context() {
    return context;
  }

  public Interceptors interceptors() {
    return interceptors;
  }

  public Downloads downloads() {
    return downloads;
  }

  /** In the order of their names. */
  public List<Tab> all() {
    return open.stream()
        .sorted(Comparator.comparingInt(tab -> Integer.parseInt(tab.id().substring(1))))
        .toList();
  }

  /** Any thread may ask. */
  public Optional<Tab> current() {
    return open.stream().reduce((_, later) -> later);
  }

  /** The tab that a ref's element is in, if it is a ref. */
  public Optional<Tab> holding(Target target) {
    return target instanceof Target.Ref ref
        ? Optional.of(named(refs.tabOf(ref)).orElseThrow(() -> Refs.stale(ref)))
        : Optional.empty();
  }

  public Tab find(String id) {
    String wanted = id.strip().toLowerCase(Locale.ROOT);
    return named(wanted)
        .or(() -> named("t" + wanted))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "There is no tab " + Texts.quote(id) + ".",
                "Use one of " + all().stream().map(Tab::id).toList() + "."));
  }

  /** Opens a blank tab and makes it current. */
  public Tab openNew(Deadline deadline) {
    requireRoom();
    return enter(blank(null, deadline));
  }

  /** Makes a tab of {@link BrowserContext#listTabs} current, and names it if it is new here. */
  public Tab adopt(String id, Deadline deadline) {
    reconcile(false);
    Optional<Tab> known = open.stream().filter(tab -> tab.port().id().equals(id)).findAny();
    if (known.isPresent()) {
      select(known.get());
      return known.get();
    }
    requireRoom();
    return enter(tabOf(context.adopt(id, deadline)));
  }

  private void requireRoom() {
    if (open.size() >= mostTabs) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "This workspace has " + mostTabs + " tabs open.",
          "Close one, or raise limits.tabs.");
    }
  }

  private Tab enter(Tab tab) {
    tab.name("t" + ++lastNumber);
    open.add(tab);
    return tab;
  }

  /** Puts a blank tab, under the same name, in the place of one that crashed or froze. */
  public Tab replace(Tab old, Deadline deadline) {
    Tab tab = blank(old.port(), deadline);
    tab.name(old.id());
    open.set(open.indexOf(old), tab);
    close(old);
    return tab;
  }

  public void select(Tab tab) {
    open.remove(tab);
    open.add(tab);
    tab.port().activate();
  }

  public void close(Tab tab) {
    tab.port().close();
    forget(tab);
  }

  /** Another tab's dialog, which blocks the current tab too if the two share a process. */
  public Optional<String> dialogElsewhere() {
    return open.stream()
        .filter(tab -> !tab.equals(open.getLast()))
        .flatMap(tab ->
            tab
                .dialog()
                .map(dialog -> "In tab " + tab.id() + ": " + DialogOpen.describe(dialog))
                .stream())
        .findFirst();
  }

  public boolean hasPopup() {
    return !popups.isEmpty();
  }

  /**
   * Takes in the tabs that pages have opened and closed.
   *
   * @param follow whether a new tab becomes current
   */
  public void reconcile(boolean follow) {
    int refused = 0;
    for (Tab popup; (popup = popups.poll()) != null; ) {
      if (aide.hides(popup.url())) {
        continue;
      }
      if (open.size() >= mostTabs) {
        popup.port().close();
        refused++;
      } else if (!popup.isClosed()) {
        popup.name("t" + ++lastNumber);
        open.add(follow ? open.size() : 0, popup);
        news.accept(
            "The page opened tab " + popup.id() + (follow ? ", which is now current." : "."));
      }
    }
    if (refused > 0) {
      news.accept(
          "Closed %s that the page opened beyond limits.tabs."
              .formatted(Texts.count(refused, "tab")));
    }
    for (Tab tab : List.copyOf(open)) {
      if (tab.isClosed()) {
        boolean wasCurrent = tab.equals(open.getLast());
        forget(tab);
        String next =
            current()
                .filter(_ -> wasCurrent)
                .map(now -> "; " + now.id() + " is now current")
                .orElse("");
        news.accept("Tab " + tab.id() + " closed" + next + ".");
      }
    }
  }

  /** Takes in the tabs of a resumed context, as yet without names. */
  public void takeInExisting(Deadline deadline) {
    context.existingTabs(deadline).forEach(port -> popups.add(tabOf(port)));
  }

  public Layout layout() {
    return new Layout(
        open.stream()
            .map(tab -> new Layout.Named(tab.id(), tab.port().id(), tab.scope().doors()))
            .toList(),
        lastNumber);
  }

  /**
   * Names and orders the tabs as another server has. Gives the names of those that are not here.
   */
  public List<String> follow(Layout layout) {
    List<Tab> known = Stream.concat(open.stream(), popups.stream()).toList();
    List<String> missing = new ArrayList<>();
    open.clear();
    for (Layout.Named named : layout.tabs()) {
      Tab tab =
          known.stream().filter(each -> each.port().id().equals(named.id())).findAny().orElse(null);
      if (tab == null) {
        missing.add(named.name());
      } else {
        tab.inherit(named.name());
        tab.scope().follow(named.scope());
        open.add(tab);
      }
    }
    popups.removeAll(open);
    lastNumber = layout.lastNumber();
    refs.drop(document -> missing.contains(document.tab()));
    return missing;
  }

  /** Drops the connection, and leaves the tabs as they are. */
  public void detach() {
    context.detach();
    refs.drop(_ -> true);
  }

  /** Makes every ref stale. */
  public void dropRefs() {
    refs.drop(_ -> true);
  }

  /** Closes the context. Every ref goes stale. */
  public void closeAll() {
    context.close();
    refs.drop(_ -> true);
  }

  private void forget(Tab tab) {
    open.remove(tab);
    refs.drop(document -> document.tab().equals(tab.id()));
  }

  private Optional<Tab> named(String name) {
    return open.stream().filter(tab -> tab.id().equals(name)).findAny();
  }
}
