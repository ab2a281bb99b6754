package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Seal;
import dev.bridle.config.CaptureKeys;
import dev.bridle.config.LoginKeys;
import dev.bridle.config.StoreKeys;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.policy.network.Rules;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.text.Cursors;
import dev.bridle.workspace.capture.Capture;
import dev.bridle.workspace.logins.Checkpoint;
import dev.bridle.workspace.logins.History;
import dev.bridle.workspace.logins.Logins;
import dev.bridle.workspace.mock.Mocks;
import dev.bridle.workspace.network.Fence;
import dev.bridle.workspace.recording.Recorder;
import dev.bridle.workspace.view.Screen;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A name that leads to one browser. Only the holder of a turn may use what it has. */
public final class Workspace {
  private static final Duration TIME_TO_PROLONG = Duration.ofSeconds(1);

  /** A store that sees a holder die needs no quick lapse, and so no frequent writes. */
  private static final Duration WATCHED_LEASE = Duration.ofMinutes(1);

  private final String name;
  private final Turns turns = new Turns();
  private final Cursors cursors;
  private final WorkspaceFiles files;
  private final News news;
  private final Mocks mocks;
  private final Fence fence;
  private final Screen screen = new Screen();
  private final Recorder recorder;
  private final Handoffs handoffs;
  private final Store store;
  private final Ledger ledger;
  private final Custody custody;
  private final Memory memory;
  private final Logins logins;
  private final Capture capture;
  private final History history;
  private final Checkpoint checkpoint;
  private final BrowserLife life;
  private final WorkspaceBrowser browser;
  private final Lookout lookout;
  private final Upkeep upkeep;

  /** {@code owner} is its first caller. Every other has the same subject and grant. */
  Workspace(Caller owner, String name, Provision provision) {
    this.name = name;
    this.files = provision.files().of(owner.subject(), name);
    this.news = new News(files);
    this.store = provision.store();
    this.ledger = new Ledger(provision, owner.subject() + "/" + name);
    this.custody = custodyFor(owner, provision);
    this.memory = new Memory(ledger, custody, provision.seal(), owner.ephemeral());
    var numbers = new RefNumbers(owner.ephemeral() ? null : ledger);
    this.cursors =
        custody instanceof SharedCustody
            ? new Cursors(new StoredCursors(store, provision.seal(), ledger.key()))
            : new Cursors();
    this.logins = new Logins(memory, news, provision.settings().get(LoginKeys.SAVE));
    List<BrowserHook> hooks = new ArrayList<>();
    this.fence =
        new Fence(provision.settings(), owner.grant().network(), provision.routes(), news::add);
    // First, so that no other hook can lose the rules.
    hooks.add(fence);
    hooks.add(logins);
    this.history = new History(memory);
    hooks.add(history);
    this.checkpoint =
        new Checkpoint(memory, logins, history, news, provision.settings().get(LoginKeys.SAVE));
    hooks.add(checkpoint);
    this.capture = new Capture(memory, provision.settings().get(CaptureKeys.TTL));
    hooks.add(new Privacy(this::isHandedOver));
    hooks.add(capture);
    hooks.add(new StagedUploads(files));
    this.mocks = new Mocks(news::add);
    hooks.add(mocks);
    hooks.add(screen);
    this.recorder =
        new Recorder(provision.settings(), provision.collector(), screen, files, news::add);
    this.lookout = new Lookout(owner, name, provision);
    hooks.add(lookout);
    if (owner.ephemeral()) {
      hooks.add(new NoDownloads());
    } else {
      hooks.add(recorder);
    }
    var opener = new Opener(provision, owner, news, hooks, numbers);
    this.life = new BrowserLife(provision, custody, opener, news);
    this.browser = new WorkspaceBrowser(provision, life, cursors, news);
    this.handoffs = new Handoffs(provision, ledger, custody, life, browser, news);
    this.upkeep = new Upkeep(this, turns, ledger, custody, life, numbers);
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

  /** For whatever is stored of its pages. */
  public Seal seal() {
    return memory.seal();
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

  public Logins logins() {
    return logins;
  }

  public History history() {
    return history;
  }

  /** The site data that was saved on request. */
  public Checkpoint checkpoint() {
    return checkpoint;
  }

  /** Once it has been got, it can be read without the turn. */
  public Capture capture() {
    return capture;
  }

  public Mocks mocks() {
    return mocks;
  }

  public Screen screen() {
    return screen;
  }

  public Handoffs handoffs() {
    return handoffs;
  }

  public Recorder recorder() {
    return recorder;
  }

  public Fence fence() {
    return fence;
  }

  /** Throws {@code BLOCKED} for an address that the network rules plainly refuse. */
  public void checkReach(String url) {
    // To ask the store for its own rules now would hold up a browser's start.
    fence.check(url, life.connected().isPresent() ? life.options().rules() : Rules.NONE);
  }

  /** A value of a toolset's own, which is stored for as long as the workspace is. */
  public Slot slot(Format format) {
    return memory.slot(format);
  }

  public News news() {
    return news;
  }

  /** At the end of a call: saves how things stand, and gives what the caller has yet to hear. */
  public News.Bulletin conclude() {
    ledger.noteUse();
    life.conclude();
    return news.take();
  }

  /** At the end of a person's turn: saves how things stand, and leaves the news for the agent. */
  public void concludeQuietly() {
    life.conclude();
  }

  /** Whether a call is under way or waiting here. Needs no turn. */
  public boolean hasCall() {
    return !turns.isIdle();
  }

  /** Counts as a call, for one that may not read the record. Needs no turn. */
  void prolong() {
    ledger.noteUse();
    try {
      if (!isEphemeral()) {
        ledger.slideIfDue(Deadline.in(TIME_TO_PROLONG));
      }
    } catch (Failure _) {
      // The store is away, and this call may not need it. The next one tries again.
    }
  }

  boolean isHandedOver() {
    return life.lastKnownHandoff().filter(Handoff::isOn).isPresent();
  }

  Visit visit() {
    return new Visit(this, custody.queue(turns));
  }

  void begin(Deadline deadline) {
    ledger.noteUse();
    life.begin(deadline);
  }

  /** The time since its last call here. */
  Duration unused() {
    return ledger.unused();
  }

  /** Needs no turn, and is no use of the workspace. */
  Glance glance() {
    boolean busy = !turns.isIdle();
    if (!busy && life.connected().isPresent()) {
      try (Turns.Turn turn = turns.take()) {
        if (turn.isReached(Deadline.in(Duration.ZERO))) {
          lookout.refresh();
        }
      }
    }
    return lookout.glance(
        life.connected().filter(open -> open.context().isConnected()).isPresent(),
        busy,
        recorder.isRecording(),
        isHandedOver(),
        ledger.used());
  }

  /** Whether it has neither a browser nor a call in this process. */
  boolean isDormant() {
    return turns.isIdle() && life.connected().isEmpty();
  }

  /** Needs no turn. */
  Upkeep upkeep() {
    return upkeep;
  }

  private Custody custodyFor(Caller caller, Provision provision) {
    if (caller.ephemeral()) {
      return Custody.NONE;
    }
    Duration lease = provision.settings().get(StoreKeys.LEASE);
    boolean lasting = store.reach() != Store.Reach.PROCESS;
    // Two agents that happen to work in one folder have not asked to share a browser.
    boolean ofFolder =
        caller.workingDirectory() != null
            && name.equals(Caller.local(caller.workingDirectory()).defaultWorkspace());
    if (provision.hasGrid() && lasting && !ofFolder) {
      return new SharedCustody(ledger, lease);
    }
    boolean watched = store.reach() != Store.Reach.NETWORK;
    return new SoleCustody(
        ledger, watched ? Collections.max(List.of(lease, WATCHED_LEASE)) : lease, lasting, news);
  }
}
