package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.store.Store;
import dev.bridle.text.Cursors;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A name that leads to one browser. Only the holder of a turn may use what it has. */
public final class Workspace {
  private static final Duration CLOSING_TIME = Duration.ofSeconds(5);

  private final String name;
  private final Turns turns = new Turns();
  private final Cursors cursors = new Cursors();
  private final WorkspaceFiles files;
  private final News news;
  private final Store store;
  private final Memory memory;
  private final WorkspaceBrowser browser;
  private volatile long usedAtNanos = System.nanoTime();

  Workspace(String subject, String name, Provision provision) {
    this.name = name;
    this.files = new WorkspaceFiles(provision.settings().get(Keys.DATA_DIR), subject, name);
    this.news = new News(files);
    this.store = provision.store();
    this.memory = new Memory(provision, subject + "/" + name, false);
    List<BrowserHook> hooks = new ArrayList<>();
    hooks.add(new KeptCookies(news));
    hooks.add(new StagedUploads(files));
    this.browser = new WorkspaceBrowser(provision, news, hooks);
  }

  public String name() {
    return name;
  }

  /** Names it in the store: its subject, a slash and its name. */
  public String key() {
    return memory.key();
  }

  /** Whether it must leave nothing behind. */
  public boolean isEphemeral() {
    return memory.isEphemeral();
  }

  public Store store() {
    return store;
  }

  public Turns turns() {
    return turns;
  }

  public Cursors cursors() {
    return cursors;
  }

  public WorkspaceFiles files() {
    return files;
  }

  public WorkspaceBrowser browser() {
    return browser;
  }

  public News news() {
    return news;
  }

  /** At the end of a call: starts the idle time anew, and gives what the caller has yet to hear. */
  public News.Bulletin conclude() {
    usedAtNanos = System.nanoTime();
    browser.conclude();
    return news.take();
  }

  void closeIfIdle(Duration idle) {
    if (!turns.isIdle() || !browser.isOpen() || System.nanoTime() - usedAtNanos < idle.toNanos()) {
      return;
    }
    try (Turns.Turn turn = turns.take()) {
      Deadline deadline = Deadline.in(CLOSING_TIME);
      turn.await(deadline);
      if (System.nanoTime() - usedAtNanos >= idle.toNanos()) {
        browser.close(deadline);
        cursors.clear();
        news.add("The browser was closed for lying idle. Cookies were kept; refs are stale.");
      }
    } catch (Failure _) {
      // A call came just then.
    }
  }
}
