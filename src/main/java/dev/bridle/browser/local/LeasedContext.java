package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ForwardingContext;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A context of a shared browser. It may come with its first tab made, and says when it is done. */
final class LeasedContext extends ForwardingContext {
  private final Runnable release;
  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable BrowserTab readyTab;

  LeasedContext(BrowserContext context, @Nullable BrowserTab readyTab, Runnable release) {
    super(context);
    this.readyTab = readyTab;
    this.release = release;
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    BrowserTab ready;
    synchronized (this) {
      ready = readyTab;
      readyTab = null;
    }
    return ready != null ? ready : super.newTab(deadline);
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      super.close();
      release.run();
    }
  }
}
