package dev.bridle.workspace.view;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.BrowserHook;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The one source of pictures of a workspace's current tab. Any thread may use it, with no turn.
 *
 * <p>One thread fetches them, and runs only while somebody watches. Only the newest is kept, and
 * viewers come for it, so a slow one misses frames and holds nobody up.
 */
public final class Screen implements BrowserHook {
  /** A viewer over HTTP leaves between any two frames. */
  private static final Duration LINGER = Duration.ofSeconds(2);

  private static final Duration QUICKEST = Duration.ofMillis(60);
  private static final Duration SLOWEST = Duration.ofMillis(400);

  /**
   * A tab may stop sending across a navigation, so it is asked anew this often, and after calls.
   */
  private static final Duration BETWEEN_REMINDERS = Duration.ofSeconds(2);

  private static final Duration TIME_TO_SHOOT = Duration.ofSeconds(3);

  private volatile @Nullable Tabs tabs;
  private volatile CompletableFuture<Boolean> stirred = new CompletableFuture<>();

  // Guarded by this.
  private int viewers;
  private boolean feeding;
  private Deadline lingering = Deadline.in(Duration.ZERO);
  private @Nullable Tab shown;
  private @Nullable Picture newest;
  private CompletableFuture<Boolean> changed = new CompletableFuture<>();

  /** One viewer's claim on the pictures. */
  public final class Watch implements AutoCloseable {
    private Watch() {}

    /** The newest picture, once that is another than the one seen. Empty if the time runs out. */
    public Optional<Picture> next(long seen, Deadline deadline) {
      while (true) {
        CompletableFuture<Boolean> change;
        synchronized (Screen.this) {
          if (newest != null && newest.tag() != seen) {
            return Optional.of(newest);
          }
          change = changed;
        }
        if (!deadline.finishes(change)) {
          return Optional.empty();
        }
      }
    }

    @Override
    public void close() {
      synchronized (Screen.this) {
        viewers--;
        lingering = Deadline.in(LINGER);
      }
    }
  }

  public synchronized Watch watch() {
    viewers++;
    if (!feeding) {
      feeding = true;
      Thread.startVirtualThread(this::feed);
    }
    return new Watch();
  }

  /** Whether the browser is being asked for pictures. */
  public synchronized boolean isWatched() {
    return feeding;
  }

  /** The browser that this process is connected to. Only {@link Tabs#current} needs no turn. */
  public Optional<Tabs> tabs() {
    return Optional.ofNullable(tabs).filter(open -> open.context().isConnected());
  }

  public Optional<Tab> tab() {
    return tabs().flatMap(Tabs::current).filter(tab -> !tab.isGone());
  }

  /** Takes a picture now, so that the page's very last state is not missed. */
  public void refresh(Deadline deadline) {
    tab()
        .ifPresent(tab -> {
          show(tab);
          shoot(tab, deadline);
        });
  }

  @Override
  public void afterOpen(Tabs opened, boolean resumed, Deadline deadline) {
    tabs = opened;
    stirred.complete(true);
  }

  @Override
  public void afterCall(Tabs open) {
    stirred.complete(true);
  }

  @Override
  public void afterClose() {
    tabs = null;
    show(null);
  }

  private void feed() {
    Tab followed = null;
    boolean sent = false;
    Duration pause = QUICKEST;
    Deadline reminder = Deadline.in(BETWEEN_REMINDERS);
    while (true) {
      var stir = new CompletableFuture<Boolean>();
      stirred = stir;
      boolean wanted = isWanted();
      Tab tab = wanted ? tab().orElse(null) : null;
      if (tab != null ? !tab.equals(followed) : followed != null) {
        if (sent && followed != null) {
          followed.port().sendPictures(null);
        }
        show(tab);
        followed = tab;
        sent = tab != null && tab.port().sendPictures(jpeg -> publish(tab, jpeg));
        pause = QUICKEST;
      } else if (!wanted && retire()) {
        return;
      } else if (sent && tab != null && reminder.isOver()) {
        sent = tab.port().sendPictures(jpeg -> publish(tab, jpeg));
        reminder = Deadline.in(BETWEEN_REMINDERS);
      }
      long start = System.nanoTime();
      // A tab that is not being painted sends nothing, not even a first picture.
      boolean asks = tab != null && (!sent || (pause.equals(SLOWEST) && !hasPicture()));
      boolean moved = asks && tab != null && shoot(tab, Deadline.in(TIME_TO_SHOOT));
      // The browser is left at least half of its time.
      Duration took = Duration.ofNanos(System.nanoTime() - start);
      Deadline.in(took).pause(took);
      pause = moved ? QUICKEST : Collections.min(List.of(pause.plus(QUICKEST), SLOWEST));
      if (Deadline.in(pause.minus(took)).finishes(stir)) {
        pause = QUICKEST;
        reminder = reminder.atMost(SLOWEST);
      }
    }
  }

  /** Whether that gave a new picture. */
  private boolean shoot(Tab tab, Deadline deadline) {
    try {
      return publish(tab, tab.port().screenshot(null, 1, ImageFormat.JPEG, deadline));
    } catch (Failure _) {
      // The page is loading, busy or behind a dialog. Viewers keep its last picture.
      return false;
    }
  }

  private synchronized boolean isWanted() {
    return viewers > 0 || !lingering.isOver();
  }

  private synchronized boolean retire() {
    feeding = isWanted();
    return !feeding;
  }

  private synchronized boolean hasPicture() {
    return newest != null;
  }

  private synchronized void show(@Nullable Tab tab) {
    if (tab == null || !tab.equals(shown)) {
      shown = tab;
      newest = null;
    }
  }

  private synchronized boolean publish(Tab from, byte[] jpeg) {
    Picture picture = Picture.of(jpeg);
    if (!from.equals(shown) || (newest != null && newest.tag() == picture.tag())) {
      return false;
    }
    newest = picture;
    changed.complete(true);
    changed = new CompletableFuture<>();
    return true;
  }
}
