package dev.bridle.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserSource;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.store.Store;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;

/** All workspaces of a server. Closes the browsers of those that lie idle. */
public final class Workspaces implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final Duration LONGEST_BETWEEN_ROUNDS = Duration.ofSeconds(30);

  private record Key(String subject, String name) {}

  private final Provision provision;
  private final Map<Key, Workspace> all = new ConcurrentHashMap<>();
  private final Thread caretaker;

  public Workspaces(Settings settings, BrowserSource source, Store store) {
    this.provision =
        new Provision(settings, source, store, new Semaphore(settings.get(Keys.MAX_WORKSPACES)));
    this.caretaker =
        Thread.ofPlatform().daemon().name("idle-browsers").start(this::closeIdleBrowsers);
  }

  /** The subject's workspace of this name, which costs next to nothing until it opens a browser. */
  public Workspace get(String subject, String name) {
    if (!NAME.matcher(name).matches()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Texts.quote(name) + " is not a workspace name.",
          "Use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
    }
    return all.computeIfAbsent(
        new Key(subject, name), _ -> new Workspace(subject, name, provision));
  }

  @Override
  public void close() {
    caretaker.interrupt();
    provision.source().close();
    all.values().forEach(workspace -> workspace.files().dropStaged());
    provision.store().close();
  }

  private void closeIdleBrowsers() {
    Duration idle = provision.settings().get(Keys.IDLE);
    try {
      while (true) {
        Thread.sleep(Collections.min(List.of(idle.dividedBy(4), LONGEST_BETWEEN_ROUNDS)));
        all.values().forEach(workspace -> workspace.closeIfIdle(idle));
      }
    } catch (InterruptedException _) {
      // The server is closing.
    }
  }
}
