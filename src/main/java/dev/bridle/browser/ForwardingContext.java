package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Passes every call on to a driver's context. A source overrides what it has a say in. */
public abstract class ForwardingContext implements BrowserContext {
  private final BrowserContext context;

  protected ForwardingContext(BrowserContext context) {
    this.context = context;
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    context.listen(listener);
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    return context.newTab(deadline);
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
  public Path reach(Path file, Deadline deadline) {
    return context.reach(file, deadline);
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
  public void confirm(Deadline deadline) {
    context.confirm(deadline);
  }

  @Override
  public boolean checkHealth(Deadline deadline) {
    return context.checkHealth(deadline);
  }

  @Override
  public Optional<String> address() {
    return context.address();
  }

  @Override
  public Optional<String> hostedAs() {
    return context.hostedAs();
  }

  @Override
  public List<BrowserTab> existingTabs(Deadline deadline) {
    return context.existingTabs(deadline);
  }

  @Override
  public boolean isBorrowed() {
    return context.isBorrowed();
  }

  @Override
  public List<ListedTab> listTabs(Deadline deadline) {
    return context.listTabs(deadline);
  }

  @Override
  public BrowserTab adopt(String id, Deadline deadline) {
    return context.adopt(id, deadline);
  }

  @Override
  public void detach() {
    context.detach();
  }

  @Override
  public void close() {
    context.close();
  }
}
