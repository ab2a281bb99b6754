package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.page.Tabs;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** What the server does to a workspace between its calls. Each method takes the turn itself. */
final class Upkeep {
  private static final Duration CLOSING_TIME = Duration.ofSeconds(5);
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);

  /** How long a shutdown lets a call go on. */
  private static final Duration GRACE = Duration.ofSeconds(1);

  private final Workspace workspace;
  private final Turns turns;
  private final Ledger ledger;
  private final Custody custody;
  private final BrowserLife life;
  private final RefNumbers numbers;

  Upkeep(
      Workspace workspace,
      Turns turns,
      Ledger ledger,
      Custody custody,
      BrowserLife life,
      RefNumbers numbers) {
    this.workspace = workspace;
    this.turns = turns;
    this.ledger = ledger;
    this.custody = custody;
    this.life = life;
    this.numbers = numbers;
  }

  /** Closes a browser that has lain idle so long, and sees to the lease. */
  void tend(Duration idle) {
    workspace.capture().tend();
    Optional<Tabs> handed = life.connected().filter(_ -> workspace.isHandedOver());
    if (handed.isPresent()) {
      // The person may take longer to come than a Grid lets a browser be silent.
      ledger.noteUse();
      Thread.startVirtualThread(() -> handed.get().context().confirm(Deadline.in(GRACE)));
    }
    if (handed.isEmpty()
        && turns.isIdle()
        && life.connected().isPresent()
        && ledger.unused().compareTo(idle) >= 0) {
      Custody.Place place = custody.queue(turns);
      Thread.startVirtualThread(
          () -> betweenCalls(place, CLOSING_TIME, time -> closeIdle(idle, time)));
    } else if (turns.isIdle()) {
      try (Turns.Turn turn = turns.take()) {
        if (turn.isReached(Deadline.in(Duration.ZERO))) {
          custody.tend(life.connected().isPresent());
        }
      }
    }
  }

  /** Closes the browser once the calls that came earlier are over. Does not wait. */
  void closeBrowser() {
    Custody.Place place = custody.queue(turns);
    Thread.startVirtualThread(() -> betweenCalls(place, LONGEST_WAIT, this::close));
  }

  /** This process is done with it. A call that goes on for too long is cut off. */
  void retire(Deadline deadline) {
    try (Turns.Turn turn = turns.take()) {
      if (!turn.isReached(deadline.atMost(GRACE)) && custody.canHandOver()) {
        life.connected().ifPresent(open -> open.context().detach());
      }
      if (turn.isReached(deadline.atMost(GRACE))) {
        life.leave(deadline);
        numbers.close(deadline);
      }
    } finally {
      custody.close(deadline);
      workspace.files().dropStaged();
    }
  }

  private void closeIdle(Duration idle, Deadline deadline) {
    if (ledger.unused().compareTo(idle) < 0) {
      return;
    }
    String lost = life.whatClosingLoses();
    if (custody.isUsedElsewhere()) {
      // That server's clock is the one that counts.
      life.detach();
    } else if (close(deadline)) {
      workspace.news().add("The browser was closed for lying idle. " + lost + ".");
    }
  }

  /** False if the browser had gone already. */
  private boolean close(Deadline deadline) {
    life.begin(deadline.atMost(CLOSING_TIME));
    boolean closed = life.close(deadline.atMost(CLOSING_TIME));
    life.conclude();
    workspace.cursors().clear();
    return closed;
  }

  private static void betweenCalls(Custody.Place place, Duration time, Consumer<Deadline> work) {
    try {
      place.run(
          Deadline.in(time),
          deadline -> {
            work.accept(deadline);
            return true;
          });
    } catch (Failure _) {
      // The store or the Grid is away. The browser lies idle, so a later round tries again.
    }
  }
}
