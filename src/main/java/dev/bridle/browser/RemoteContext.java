package dev.bridle.browser;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.BiConsumer;

/**
 * A context in a browser that we did not start, with a connection of its own. The files that such a
 * browser downloads are not ours to take, so the listener is given copies.
 */
public abstract class RemoteContext extends ForwardingContext {
  private static final Duration COPYING_TIME = Duration.ofMinutes(10);

  protected RemoteContext(BrowserContext context) {
    super(context);
  }

  /** A temporary copy of a file that the browser has downloaded. May take long. */
  protected abstract Path copyOf(Path download, Deadline deadline);

  /** Whole sentences, if no download can succeed here. */
  protected String whyDownloadsFail() {
    return "";
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    super.listen((tab, event) -> {
      if (event instanceof TabEvent.DownloadEnded ended && ended.file() != null) {
        Path file = ended.file();
        Thread.startVirtualThread(() -> listener.accept(tab, copied(ended.id(), file)));
      } else if (event instanceof TabEvent.DownloadEnded ended) {
        listener.accept(tab, new TabEvent.DownloadEnded(ended.id(), null, whyDownloadsFail()));
      } else {
        listener.accept(tab, event);
      }
    });
  }

  private TabEvent copied(String id, Path file) {
    try {
      return new TabEvent.DownloadEnded(id, copyOf(file, Deadline.in(COPYING_TIME)));
    } catch (Failure e) {
      return new TabEvent.DownloadEnded(id, null, e.message());
    }
  }
}
