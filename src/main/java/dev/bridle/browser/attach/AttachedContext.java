package dev.bridle.browser.attach;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.RemoteContext;
import dev.bridle.browser.TemporaryFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/** A workspace's tabs in an attached browser. Its downloads stay where its user keeps them. */
final class AttachedContext extends RemoteContext {
  private static final Duration TIME_TO_LEAVE = Duration.ofSeconds(2);

  private final Browser browser;
  private final boolean sharesDisk;
  private final TemporaryFiles temporary = new TemporaryFiles();
  private final AtomicBoolean closed = new AtomicBoolean();
  private final CompletableFuture<Boolean> left = new CompletableFuture<>();

  AttachedContext(BrowserContext context, Browser browser, boolean sharesDisk) {
    super(context);
    this.browser = browser;
    this.sharesDisk = sharesDisk;
  }

  /** Done once the connection has been dropped. */
  CompletableFuture<Boolean> left() {
    return left;
  }

  @Override
  public Path reach(Path file, Deadline deadline) {
    requireSharedDisk();
    return super.reach(file, deadline);
  }

  @Override
  protected Path copyOf(Path download, Deadline deadline) {
    requireSharedDisk();
    try (var copy = temporary.create();
        OutputStream out = Files.newOutputStream(copy.path())) {
      Files.copy(download, out);
      return copy.keep();
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The attached browser saved it where Bridle cannot read it.",
          "Look in that browser's download folder.",
          e);
    }
  }

  @Override
  public void detach() {
    close();
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      super.close();
      Thread.startVirtualThread(this::leave);
    }
  }

  private void leave() {
    // Commands are taken in order, so an answer shows that our tabs have been closed.
    browser.responds(Deadline.in(TIME_TO_LEAVE));
    browser.close();
    temporary.close();
    left.complete(true);
  }

  private void requireSharedDisk() {
    if (!sharesDisk) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "Files cannot be moved to or from a browser that is attached on another machine.",
          "Run Bridle on that machine, or use a Selenium Grid.");
    }
  }
}
