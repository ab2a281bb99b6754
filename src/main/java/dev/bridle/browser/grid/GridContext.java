package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.RemoteContext;
import dev.bridle.browser.TabEvent;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;

/** A workspace's context, in a Grid session that holds no other. */
final class GridContext extends RemoteContext {
  /** A browser that has spoken this recently is taken to be there. */
  private static final Duration TRUSTED_SILENCE = Duration.ofMillis(500);

  private static final Duration ANSWER_TIME = Duration.ofSeconds(4);

  /** Our connection to a session. */
  record Link(WatchedChannel channel, Browser browser) {}

  /** Hears, once, that we are done with the context. */
  @FunctionalInterface
  interface Owner {
    void release(GridContext context, boolean endSession);
  }

  private final Link link;
  private final GridAddress address;
  private final GridFiles files;
  private final Owner owner;
  private final Set<String> downloaded = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean released = new AtomicBoolean();

  GridContext(
      BrowserContext context, Link link, GridAddress address, GridFiles files, Owner owner) {
    super(context);
    this.link = link;
    this.address = address;
    this.files = files;
    this.owner = owner;
  }

  String session() {
    return address.session().id();
  }

  @Override
  public Optional<String> address() {
    return Optional.of(address.write());
  }

  @Override
  public Optional<String> hostedAs() {
    return Optional.of(session());
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    super.listen((tab, event) ->
        listener.accept(
            tab,
            event instanceof TabEvent.DownloadStarted(String id, String name)
                ? new TabEvent.DownloadStarted(id, withoutSerial(name))
                : event));
  }

  /** Downloads stay in the Grid's folder, so Firefox numbers a name that comes again. */
  private String withoutSerial(String name) {
    String plain = name.replaceFirst("\\(\\d+\\)(?=(\\.\\w+){0,2}$)", "");
    downloaded.add(name);
    return address.kind().equals("firefox") && downloaded.contains(plain) ? plain : name;
  }

  @Override
  public void confirm(Deadline deadline) {
    if (link.channel().silence().compareTo(TRUSTED_SILENCE) > 0) {
      // Less than the full time proves nothing.
      boolean conclusive = deadline.remainingMillis() > ANSWER_TIME.toMillis();
      if (!link.browser().responds(deadline.atMost(ANSWER_TIME))
          && conclusive
          && !deadline.isCancelled()) {
        link.browser().close();
      }
    }
    super.confirm(deadline);
  }

  @Override
  public Path reach(Path file, Deadline deadline) {
    return files.upload(file, deadline);
  }

  @Override
  protected Path copyOf(Path download, Deadline deadline) {
    return files.download(download, deadline);
  }

  @Override
  protected String whyDownloadsFail() {
    return address.session().downloads().isEmpty() ? GridFiles.noDownloads().message() : "";
  }

  @Override
  public void detach() {
    release(false);
  }

  @Override
  public void close() {
    release(true);
  }

  private void release(boolean endSession) {
    if (!released.getAndSet(true)) {
      if (endSession) {
        super.close();
      } else {
        super.detach();
      }
      link.browser().close();
      files.close();
      owner.release(this, endSession);
    }
  }
}
