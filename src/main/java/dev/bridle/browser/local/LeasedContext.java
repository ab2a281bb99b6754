package dev.bridle.browser.local;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Cookie;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A context of a shared browser. It may come with its first tab made, and says when it is done. */
final class LeasedContext implements BrowserContext {
  private final BrowserContext context;
  private final Runnable release;
  private final AtomicBoolean closed = new AtomicBoolean();
  private @Nullable BrowserTab readyTab;

  LeasedContext(BrowserContext context, @Nullable BrowserTab readyTab, Runnable release) {
    this.context = context;
    this.readyTab = readyTab;
    this.release = release;
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    context.listen(listener);
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    BrowserTab ready;
    synchronized (this) {
      ready = readyTab;
      readyTab = null;
    }
    return ready != null ? ready : context.newTab(deadline);
  }

  @Override
  public void configure(ContextOptions options, Deadline deadline) {
    context.configure(options, deadline);
  }

  @Override
  public void intercept(@Nullable Interceptor interceptor, Deadline deadline) {
    context.intercept(interceptor, deadline);
  }

  @Override
  public void refuseDownloads(Deadline deadline) {
    context.refuseDownloads(deadline);
  }

  @Override
  public List<Cookie> cookies(Deadline deadline) {
    return context.cookies(deadline);
  }

  @Override
  public void addCookies(List<Cookie> cookies, Deadline deadline) {
    context.addCookies(cookies, deadline);
  }

  @Override
  public String product() {
    return context.product();
  }

  @Override
  public boolean isHeaded() {
    return context.isHeaded();
  }

  @Override
  public boolean isConnected() {
    return context.isConnected();
  }

  @Override
  public boolean checkHealth(Deadline deadline) {
    return context.checkHealth(deadline);
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      context.close();
      release.run();
    }
  }
}
