package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserSource;
import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.file.Cabinet;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Resealing;
import dev.bridle.workspace.network.Routes;
import dev.bridle.workspace.recording.Collector;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * The workspaces that this server has in memory. It closes the browsers of those that lie idle, and
 * lets go of those without one, which the store remembers.
 */
public final class Workspaces implements AutoCloseable {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final Duration LONGEST_BETWEEN_ROUNDS = Duration.ofSeconds(30);
  private static final Duration TIME_TO_RETIRE = Duration.ofSeconds(5);

  /** Beyond those that have a browser or a call. */
  static final int MOST_DORMANT = 500;

  private record Key(String subject, String name) {}

  private final Provision provision;
  private final Duration ttl;
  private final Thread caretaker;

  /** The least recently called comes first. A place is taken under the same lock as a removal. */
  private final Map<Key, Workspace> all = new LinkedHashMap<>(16, 0.75f, true);

  private boolean closed;
  private boolean resealed;

  public Workspaces(Settings settings, BrowserSource source, Store store, Cabinet files) {
    this.provision =
        new Provision(
            settings,
            source,
            store,
            files,
            EncryptionKeys.seal(settings),
            new Routes(settings),
            new Places(settings.get(Keys.MAX_WORKSPACES)),
            new Tally(),
            Collector.start(settings, source, files, store).orElse(null),
            Long.toHexString(ThreadLocalRandom.current().nextLong()));
    this.ttl = settings.get(StoreKeys.TTL);
    this.caretaker = Thread.ofPlatform().daemon().name("idle-browsers").start(this::makeRounds);
  }

  /** Takes a place in the queue of the caller's workspace of this name, without blocking. */
  public synchronized Visit visit(Caller caller, String name) {
    return obtain(caller, name).visit();
  }

  /** Restarts the time of a workspace, and of its slot of this kind. Needs no turn. */
  public void prolong(Caller caller, String name, Format slot) {
    Workspace workspace = obtain(caller, name);
    workspace.slot(slot);
    workspace.prolong();
  }

  private synchronized Workspace obtain(Caller caller, String name) {
    checkName(name);
    requireOpen();
    if (provision.seal().hasKey() && !resealed) {
      resealed = true;
      Thread.startVirtualThread(
          () -> Resealing.run(provision.store(), provision.seal(), ttl, WorkspaceRecord.FORMAT));
    }
    var key = new Key(caller.subject(), name);
    Workspace known = all.get(key);
    if (known != null && known.unused().compareTo(ttl) >= 0) {
      releaseIfDormant(key, known);
    }
    Workspace workspace = all.computeIfAbsent(key, _ -> new Workspace(caller, name, provision));
    if (all.size() > MOST_DORMANT + provision.places().taken()) {
      all.entrySet().stream()
          .filter(entry -> !entry.getKey().equals(key) && entry.getValue().isDormant())
          .findFirst()
          .ifPresent(oldest -> releaseIfDormant(oldest.getKey(), oldest.getValue()));
    }
    return workspace;
  }

  /** The workspace, with no turn, unless it cannot have a browser. Opens none. */
  public synchronized Optional<Workspace> toWatch(Caller caller, String name) {
    checkName(name);
    var key = new Key(caller.subject(), name);
    return provision.hasGrid() && !closed
        ? Optional.of(all.computeIfAbsent(key, _ -> new Workspace(caller, name, provision)))
        : Optional.ofNullable(all.get(key));
  }

  /**
   * The workspace, for its parts that any thread may use. This is no call, and opens no browser.
   */
  public synchronized Workspace withoutTurn(Caller caller, String name) {
    checkName(name);
    requireOpen();
    return all.computeIfAbsent(
        new Key(caller.subject(), name), _ -> new Workspace(caller, name, provision));
  }

  /** Once its earlier calls are over, closes a workspace's browser and forgets all of it. */
  public void drop(Caller caller, String name, Deadline deadline) {
    Visit visit = visit(caller, name);
    visit.run(
        deadline,
        kept -> {
          visit.workspace().browser().forget(kept);
          return visit.workspace().conclude();
        });
    releaseIfDormant(new Key(caller.subject(), name), visit.workspace());
  }

  /** For whoever oversees the workspaces of all callers. It fails once they have been closed. */
  public synchronized Roster roster() {
    requireOpen();
    return new Roster(provision, () -> present().values());
  }

  /** The files of all callers. */
  public Cabinet cabinet() {
    return provision.files();
  }

  /** Whether the subject has a browser or a call on this server. */
  public synchronized boolean isBusy(String subject) {
    return all.entrySet().stream()
        .anyMatch(
            entry -> entry.getKey().subject().equals(subject) && !entry.getValue().isDormant());
  }

  /** Closes a subject's browsers on this server, each after its calls. Does not wait. */
  public synchronized void closeBrowsers(String subject) {
    all.forEach((key, workspace) -> {
      if (key.subject().equals(subject) && !workspace.isDormant()) {
        workspace.upkeep().closeBrowser();
      }
    });
  }

  /** Fails, saying why, unless the store can be written. */
  public void probeStore(Deadline deadline) {
    provision.store().probe(deadline);
  }

  /** Fails, saying why, unless the place that browsers come from answers. */
  public void probeBrowsers(Deadline deadline) {
    provision.source().probe(deadline);
  }

  public int openBrowsers() {
    return provision.places().taken();
  }

  public synchronized int inMemory() {
    return all.size();
  }

  public Tally tally() {
    return provision.tally();
  }

  @Override
  public void close() {
    List<Workspace> remaining;
    synchronized (this) {
      closed = true;
      remaining = List.copyOf(all.values());
      all.clear();
    }
    caretaker.interrupt();
    Deadline deadline = Deadline.in(TIME_TO_RETIRE);
    remaining.stream().map(Workspaces::retire).toList().forEach(deadline::finishes);
    Optional.ofNullable(provision.collector()).ifPresent(Collector::close);
    provision.source().close();
    provision.routes().close();
    provision.files().close();
    provision.store().close();
  }

  private synchronized void requireOpen() {
    if (closed) {
      throw new Failure(ErrorCode.BROWSER_LOST, "Bridle is shutting down.", "Start it again.");
    }
  }

  private static void checkName(String name) {
    if (!NAME.matcher(name).matches()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Texts.quote(name) + " is not a workspace name.",
          "Use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
    }
  }

  private synchronized void releaseIfDormant(Key key, Workspace workspace) {
    if (workspace.isDormant() && all.remove(key, workspace)) {
      var _ = retire(workspace);
    }
  }

  private static CompletableFuture<Void> retire(Workspace workspace) {
    return CompletableFuture.runAsync(
        () -> {
          try {
            workspace.upkeep().retire(Deadline.in(TIME_TO_RETIRE));
          } catch (RuntimeException e) {
            System.getLogger("workspace")
                .log(Level.WARNING, "Could not put away " + workspace.name(), e);
          }
        },
        Thread::startVirtualThread);
  }

  private synchronized Map<Key, Workspace> present() {
    return Map.copyOf(all);
  }

  private void makeRounds() {
    Duration idle = Collections.min(List.of(provision.settings().get(Keys.IDLE), ttl));
    try {
      while (true) {
        Thread.sleep(Collections.min(List.of(idle.dividedBy(4), LONGEST_BETWEEN_ROUNDS)));
        present()
            .forEach((key, workspace) -> {
              workspace.upkeep().tend(idle);
              if (workspace.unused().compareTo(ttl) >= 0) {
                releaseIfDormant(key, workspace);
              }
            });
      }
    } catch (InterruptedException _) {
      // The server is closing.
    }
  }
}
