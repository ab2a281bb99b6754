package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One process and the count of its users. The last user to leave ends it, under the same lock as
 * {@link #reserve}, so nobody is given a browser that is about to end.
 */
final class SharedBrowser {
  /** Making the spare takes processor time, so it keeps clear of the first page's load. */
  private static final Duration SPARE_DELAY = Duration.ofMillis(500);

  private static final Duration SPARE_TIME = Duration.ofSeconds(30);
  private static final Duration HEALTH_TIME = Duration.ofSeconds(2);

  private record Spare(BrowserContext context, BrowserTab tab) {}

  private final BrowserProcess process;
  private final Browser browser;
  private final boolean keepSpare;
  private int users = 1;
  private boolean spareOrdered;
  private @Nullable Spare spare;
  private volatile boolean hasStarted;

  /** Starts out reserved once. */
  SharedBrowser(BrowserProcess process, Browser browser, boolean keepSpare) {
    this.process = process;
    this.browser = browser;
    this.keepSpare = keepSpare;
  }

  /** Reserves the browser for one {@link #open}. False if it has ended. */
  synchronized boolean reserve() {
    users++;
    return browser.isConnected();
  }

  BrowserContext open(ContextOptions options, Deadline deadline) {
    try {
      // The spare is nobody's yet, so it has no proxy and no password.
      ContextOptions plain = ContextOptions.of(options.viewport());
      boolean spareFits = !plain.needsNewContext(options);
      Spare ready = spareFits ? takeSpare() : null;
      BrowserContext context =
          ready != null ? ready.context() : browser.newContext(options, deadline);
      if (ready != null) {
        configureOrClose(context, options, deadline);
      }
      hasStarted = true;
      if (spareFits) {
        orderSpare(plain);
      }
      return new LeasedContext(context, ready != null ? ready.tab() : null, this::release);
    } catch (Failure e) {
      Failure failure = hasStarted || browser.isConnected() ? e : failedToStart(e);
      Thread.ofVirtual().start(this::releaseAfterFailure);
      throw failure;
    }
  }

  void end(Deadline deadline) {
    browser.close();
    process.awaitEnd(deadline);
  }

  private static void configureOrClose(
      BrowserContext spare, ContextOptions options, Deadline deadline) {
    try {
      spare.configure(options, deadline);
    } catch (Failure e) {
      spare.close();
      throw e;
    }
  }

  private Failure failedToStart(Failure origin) {
    browser.close();
    String words = process.lastWords();
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "The browser ended as it started" + (words.isEmpty() ? "." : ", saying: " + words),
        "Run `bridle doctor`.",
        origin);
  }

  private void releaseAfterFailure() {
    if (hasStarted && !browser.responds(Deadline.in(HEALTH_TIME))) {
      browser.close();
    }
    release();
  }

  private synchronized void release() {
    if (--users == 0) {
      browser.close();
    }
  }

  private synchronized @Nullable Spare takeSpare() {
    Spare ready = spare;
    if (ready != null) {
      spare = null;
      spareOrdered = false;
    }
    return ready;
  }

  private synchronized void orderSpare(ContextOptions options) {
    if (keepSpare && !spareOrdered) {
      spareOrdered = true;
      CompletableFuture.delayedExecutor(
              SPARE_DELAY.toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
          .execute(() -> makeSpare(options));
    }
  }

  private void makeSpare(ContextOptions options) {
    Spare made = null;
    try {
      Deadline deadline = Deadline.in(SPARE_TIME);
      BrowserContext context = browser.newContext(options, deadline);
      made = new Spare(context, context.newTab(deadline));
    } catch (Failure _) {
      // The next user opens a context the slow way, and is told if that fails too.
    }
    synchronized (this) {
      spare = made;
      spareOrdered = made != null;
    }
  }
}
