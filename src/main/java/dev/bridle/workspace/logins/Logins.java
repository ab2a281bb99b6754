package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Cookie;
import dev.bridle.page.Tabs;
import dev.bridle.store.Format;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.Memory;
import dev.bridle.workspace.News;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's cookies and site storage, from one browser to the next. Those of an ephemeral
 * workspace or a borrowed browser are never saved, and are read only when asked for.
 */
public final class Logins implements BrowserHook {
  static final Format FORMAT = new Format("logins", 1);

  private static final Duration DELAY = Duration.ofMillis(300);
  private static final Duration GAP = Duration.ofMillis(700);
  private static final Duration STORE_TIME = Duration.ofSeconds(5);
  private static final Duration CLOSING_TIME = Duration.ofSeconds(3);
  private static final Duration BETWEEN_TRIES = Duration.ofSeconds(2);
  private static final Duration TIME_BEFORE_REPLY = Duration.ofSeconds(2);

  /** In characters of site storage. More would hold up every reply. */
  private static final int MOST_BEFORE_REPLY = 100_000;

  /**
   * What became of site data that was added.
   *
   * @param stored whether it is in the store, and so outlasts this process
   */
  public record Added(List<Cookie> expired, List<Cookie> refused, boolean stored) {}

  /** One open browser. {@code saver} is null if nothing of it is saved. */
  private record Open(Keeper keeper, @Nullable Pacer saver) {}

  private final Memory memory;
  private final News news;
  private final Vault vault;
  private final Notes notes = new Notes();
  private final Pacer retrier = new Pacer(BETWEEN_TRIES, BETWEEN_TRIES, this::flush);
  private volatile @Nullable Open open;
  private boolean unasked = true;

  /** Whether the browser may have stored something since {@link #saveBeforeReply} last looked. */
  private volatile boolean stirred;

  /** Whether the open browser came within {@link #onlyWhenAsked}, and would else be saved. */
  private boolean passedOver;

  /** Without {@code usesStore}, logins last as long as this process. */
  public Logins(Memory memory, News news, boolean usesStore) {
    this.memory = memory;
    this.news = news;
    this.vault = new Vault(memory, usesStore);
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    notes.reset();
    var keeper = new Keeper(tabs, notes, this::onChange, this::isInCharge);
    boolean canSave = !memory.isEphemeral() && !tabs.context().isBorrowed();
    passedOver = canSave && !unasked;
    tabs.employ(keeper);
    if (resumed) {
      keeper.notePast();
    }
    // Until the browser has what was saved, its lack of it must not be saved.
    open = new Open(keeper, null);
    if (canSave && unasked) {
      Saved saved = vault.takeUp(nameOf(tabs), deadline).now();
      if (resumed) {
        keeper.resume(saved, deadline);
      } else {
        keeper.restore(saved.data(), deadline);
      }
      keeper.readUnasked();
      open = new Open(keeper, new Pacer(DELAY, GAP, () -> saveUnasked(keeper)));
      saveSoon();
    }
  }

  @Override
  public void afterTakeOver(Tabs tabs, Deadline deadline) {
    Open now = open;
    if (now != null && now.saver() != null) {
      now.keeper().follow(vault.takeUp(nameOf(tabs), deadline), deadline);
    }
  }

  @Override
  public void afterCall(Tabs tabs) {
    Open now = open;
    if (now != null && now.saver() != null) {
      now.keeper().afterCall();
      saveSoon();
    } else if (now != null && unasked && passedOver) {
      notes.add(
          "The workspace toolset has this browser, so logins are neither restored nor saved in it."
              + " Close it with session to get one in which they are.");
    }
    notes.take().forEach(news::add);
  }

  @Override
  public void beforeClose(Tabs tabs, Deadline deadline) {
    Open now = open;
    if (now == null || now.saver() == null) {
      return;
    }
    try {
      now.keeper().catchUp(deadline.reserving(CLOSING_TIME).atMost(CLOSING_TIME));
    } catch (Failure _) {
      notes.add("The browser did not hand over its latest cookies; earlier ones are kept.");
    }
    stop(deadline.atMost(STORE_TIME));
    notes.take().forEach(news::add);
  }

  @Override
  public void afterClose() {
    stop(Deadline.in(BETWEEN_TRIES));
  }

  @Override
  public void forget(Deadline deadline) {
    notes.take();
    vault.erase(deadline);
  }

  /**
   * Does work in which a browser that opens gets no saved logins, and has none of its own saved.
   */
  public <T> T onlyWhenAsked(Supplier<T> work) {
    unasked = false;
    try {
      return work.get();
    } finally {
      unasked = true;
    }
  }

  /** What has been saved unasked, if anything. Needs no turn. */
  public Optional<SiteData> saved(Deadline deadline) {
    return vault.peek(deadline).map(Saved::data).filter(data -> !data.isEmpty());
  }

  /** Takes one host's data out of what is saved, or with null all. The browser must be closed. */
  public void forgetSite(@Nullable String host, Deadline deadline) {
    if (host == null) {
      vault.erase(deadline);
      return;
    }
    var rest = new Saved(Hosts.without(host, vault.takeUp("", deadline).now().data()), Set.of());
    if (vault.put(() -> rest, deadline) != Vault.Outcome.STORED) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "Another Bridle process has this workspace open.",
          "Close its browser there first.");
    }
    var _ = vault.flush(true, deadline);
  }

  /** All that the open browser has stored, or is yet to be given. */
  public SiteData current(Deadline deadline) {
    Keeper keeper = Objects.requireNonNull(open).keeper();
    keeper.doubtOvertakenPages();
    keeper.catchUp(deadline.reserving(Duration.ofSeconds(1)));
    return keeper.snapshot().data();
  }

  /**
   * Adds cookies to the open browser, and replaces the localStorage of the places given, and their
   * databases if they come with any.
   */
  public Added add(SiteData data, Deadline deadline) {
    Open now = Objects.requireNonNull(open);
    List<Cookie> valid = Cookies.unexpired(data.cookies());
    List<Cookie> refused =
        now.keeper().add(new SiteData(valid, data.lasting(), List.of()), deadline);
    boolean stored = now.saver() != null && save(now.keeper(), deadline) == Vault.Outcome.STORED;
    return new Added(Cookies.missing(data.cookies(), valid), refused, stored);
  }

  /**
   * After a step that may have signed in: its reply then promises a login that no crash can undo,
   * or says that it cannot. It costs nothing if the page neither stored nor loaded anything.
   */
  public void saveBeforeReply(Deadline deadline) {
    Open now = open;
    if (!stirred || now == null || now.saver() == null) {
      return;
    }
    stirred = false;
    if (now.keeper().snapshot().data().size() > MOST_BEFORE_REPLY) {
      notes.add(
          "With this much site data, logins are saved just after each reply, so a crash can lose"
              + " the latest.");
      return;
    }
    try {
      Deadline limit = deadline.atMost(TIME_BEFORE_REPLY);
      now.keeper().readCookies(limit);
      save(now.keeper(), limit);
    } catch (Failure e) {
      stirred = true;
      news.add("Logins could not be saved yet, so a crash now would lose the latest.");
    }
  }

  private void onChange() {
    stirred = true;
    saveSoon();
  }

  /** Whether the open browser got no saved logins, as it came within {@link #onlyWhenAsked}. */
  boolean isPassedOver() {
    return passedOver;
  }

  Porter porter() {
    return Objects.requireNonNull(open).keeper().porter();
  }

  private void saveSoon() {
    Open now = open;
    if (now != null && now.saver() != null) {
      now.saver().request();
    }
  }

  private void saveUnasked(Keeper keeper) {
    try {
      keeper.readCookies(Deadline.in(STORE_TIME));
    } catch (Failure _) {
      // A browser that has crashed or hangs still leaves what its pages have reported.
    }
    try {
      save(keeper, Deadline.in(STORE_TIME));
    } catch (Failure e) {
      onUnsaved(e);
    }
  }

  /** Asks the browser nothing, so that a store that is down keeps no browser awake. */
  private void flush() {
    try {
      var _ = vault.flush(open == null, Deadline.in(STORE_TIME));
    } catch (Failure e) {
      onUnsaved(e);
    }
  }

  private void onUnsaved(Failure failure) {
    if (notes.add("Logins could not be saved. " + failure.message())) {
      System.getLogger("logins")
          .log(Level.WARNING, "Not saved in " + memory.key() + ": " + failure.message());
    }
    if (failure.code() != ErrorCode.UNSUPPORTED) {
      retrier.request();
    }
  }

  private Vault.Outcome save(Keeper keeper, Deadline deadline) {
    Vault.Outcome outcome = vault.put(() -> isOpen(keeper) ? keeper.snapshot() : null, deadline);
    if (isOpen(keeper)) {
      report(outcome);
    }
    return outcome;
  }

  private boolean isOpen(Keeper keeper) {
    Open now = open;
    return now != null && now.keeper().equals(keeper);
  }

  private void report(Vault.Outcome outcome) {
    if (outcome == Vault.Outcome.OUT_OF_DATE) {
      notes.add(
          "This workspace's saved logins were changed or erased elsewhere, so this browser's are"
              + " not saved. Close it with session to go on with those.");
    }
  }

  /** Saves the browser's last state, and asks it nothing more. */
  private void stop(Deadline deadline) {
    Open was = open;
    open = null;
    if (was == null) {
      return;
    }
    was.keeper().stop();
    if (was.saver() != null) {
      was.saver().stop();
      vault.leave(was.keeper().snapshot());
      try {
        var _ = vault.flush(true, deadline);
      } catch (Failure e) {
        onUnsaved(e);
      }
    }
  }

  /** With the store away, no other server can have taken over. */
  private boolean isInCharge() {
    try {
      return memory.hadLastCall(Deadline.in(BETWEEN_TRIES));
    } catch (Failure _) {
      return true;
    }
  }

  /** The same for every server that reaches this browser. */
  private static String nameOf(Tabs tabs) {
    return tabs.context()
        .address()
        .orElseGet(() -> Long.toHexString(ThreadLocalRandom.current().nextLong()));
  }
}
