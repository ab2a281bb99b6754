package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.config.HandoffKeys;
import dev.bridle.page.Layout;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.input.Gesture;
import dev.bridle.page.input.Person;
import dev.bridle.store.Records;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Who has a workspace's browser: its agent, or a person. Both work with the workspace's turn, so an
 * agent that waits for the person must do so without it.
 */
public final class Handoffs {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final Duration BETWEEN_COMPARISONS = Duration.ofSeconds(1);

  private final Provision provision;
  private final Ledger ledger;
  private final boolean shared;
  private final BrowserLife life;
  private final WorkspaceBrowser browser;
  private final News news;
  private final Person person = new Person();
  private volatile Deadline nextComparison = Deadline.in(Duration.ZERO);
  private volatile boolean caughtUp;

  Handoffs(
      Provision provision,
      Ledger ledger,
      Custody custody,
      BrowserLife life,
      WorkspaceBrowser browser,
      News news) {
    this.provision = provision;
    this.ledger = ledger;
    this.shared = custody instanceof SharedCustody;
    this.life = life;
    this.browser = browser;
    this.news = news;
  }

  /** The one that is on, or whose end the agent has not heard of. */
  public Optional<Handoff> present() {
    return life.handoff();
  }

  /** Hands over the browser, which must be open. One that is on keeps its link and its time. */
  public Handoff begin(String reason) {
    Handoff next =
        present()
            .filter(Handoff::isOn)
            .map(on -> new Handoff(on.id(), reason, on.until(), false, on.imposed()))
            .orElseGet(() -> new Handoff(newId(), reason, newEnd(), false, false));
    life.hand(next);
    return next;
  }

  /** The operator joins the handoff that is on, or else takes the open browser unasked. */
  public Handoff impose(String reason) {
    Handoff next =
        present()
            .filter(Handoff::isOn)
            .orElseGet(() -> new Handoff(newId(), reason, newEnd(), false, true));
    life.hand(next);
    return next;
  }

  /** The agent has the browser again, and knows it. */
  public void end(Deadline deadline) {
    person.leave(deadline);
    life.hand(null);
  }

  /**
   * Throws {@code BLOCKED} while a person has the browser, and tells the agent when that is over.
   */
  public void admitAgent(Deadline deadline) {
    Handoff handoff = present().orElse(null);
    if (handoff == null) {
      return;
    }
    if (handoff.isOn()) {
      throw handoff.refusal();
    }
    end(deadline);
    news.add(handoff.ending() + " The page may have changed.");
  }

  /** As {@link #present}, but needs no turn. It may miss that the browser has been lost. */
  public Optional<Handoff> peek(Deadline deadline) {
    return shared
        ? ledger.read(deadline).map(ledger::open).map(WorkspaceRecord::handoff)
        : life.lastKnownHandoff();
  }

  /** Returns once no person has the browser, or the time is up. The caller has no turn. */
  public void awaitEnd(Deadline deadline) {
    try {
      while (!deadline.isOver() && peek(deadline).filter(Handoff::isOn).isPresent() && !isLost()) {
        deadline.pause(BETWEEN_LOOKS);
      }
    } catch (Deadline.Expired _) {
      // While the store was being asked.
    }
  }

  /**
   * What the person did. None of it passes the chain, so none is journalled. False if it is over.
   */
  public boolean perform(String id, List<Gesture> gestures, Deadline deadline) {
    if (!isOn(id)) {
      return false;
    }
    for (Gesture gesture : gestures) {
      Tabs tabs = life.running().orElse(null);
      if (tabs == null) {
        return false;
      }
      Tab tab =
          tabs.current().filter(open -> !open.isGone()).orElseGet(() -> browser.tab(deadline));
      person.perform(gesture, tabs, tab, deadline);
    }
    return true;
  }

  /** False if it was over already. */
  public boolean handBack(String id, Deadline deadline) {
    if (!isOn(id)) {
      return false;
    }
    person.leave(deadline);
    present()
        .ifPresent(on -> life.hand(new Handoff(id, on.reason(), on.until(), true, on.imposed())));
    return true;
  }

  /**
   * Whether a viewer would see the wrong tab, or none, until somebody has {@link #catchUp caught
   * up}. Needs no turn.
   */
  public boolean isBehind(Deadline deadline) {
    Optional<Tabs> connected = life.connected();
    if (life.lastKnownHandoff().filter(Handoff::isOn).isPresent()
        && (isLost() || connected.filter(Handoffs::hasChanged).isPresent())) {
      return true;
    }
    if (!shared) {
      return provision.hasGrid() && connected.isEmpty() && !caughtUp;
    }
    if (!nextComparison.isOver()) {
      return false;
    }
    nextComparison = Deadline.in(BETWEEN_COMPARISONS);
    Records.Stored stored = ledger.read(deadline).orElse(null);
    if (stored == null || (connected.isPresent() && ledger.isOurs(stored))) {
      return false;
    }
    Optional<String> theirs =
        Optional.ofNullable(ledger.open(stored).running())
            .map(running -> running.layout().tabs())
            .filter(tabs -> !tabs.isEmpty())
            .map(List::getLast)
            .map(Layout.Named::id);
    return !Objects.equals(theirs, connected.flatMap(Tabs::current).map(tab -> tab.port().id()));
  }

  /** Takes in other servers' calls, and the tabs that pages have opened or closed. */
  public void catchUp() {
    caughtUp = true;
    life.running();
  }

  private boolean isOn(String id) {
    return present().filter(handoff -> handoff.isOn() && handoff.id().equals(id)).isPresent();
  }

  /** A browser on a Grid may only have lost its connection. */
  private boolean isLost() {
    return life.connected().filter(open -> !open.context().isConnected()).isPresent();
  }

  private static boolean hasChanged(Tabs tabs) {
    return tabs.hasPopup() || tabs.all().stream().anyMatch(Tab::isClosed);
  }

  private Instant newEnd() {
    Duration ttl = provision.settings().get(HandoffKeys.TTL);
    return Instant.now().plus(ttl).plusSeconds(1).truncatedTo(ChronoUnit.SECONDS);
  }

  private static String newId() {
    byte[] random = new byte[6];
    new SecureRandom().nextBytes(random);
    return HexFormat.of().formatHex(random);
  }
}
