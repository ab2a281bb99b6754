package dev.bridle.workspace;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.page.Refs;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.Tally.Event;
import dev.bridle.workspace.WorkspaceRecord.Running;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** Opens and closes one workspace's contexts, within the limits, and runs the hooks around that. */
final class Opener {
  private final Provision provision;
  private final Caller owner;
  private final News news;
  private final List<BrowserHook> hooks;
  private final RefNumbers numbers;
  private final Refs refs;

  /** Of the latest context. */
  private String confinement = "";

  Opener(
      Provision provision, Caller owner, News news, List<BrowserHook> hooks, RefNumbers numbers) {
    this.provision = provision;
    this.owner = owner;
    this.news = news;
    this.hooks = hooks;
    this.numbers = numbers;
    this.refs = new Refs(numbers);
  }

  Tabs open(BrowserOptions options, Deadline deadline) {
    return ready(start(options, deadline), options, deadline);
  }

  /** Opens on a guess at the options. Empty if that then proves wrong, whatever came of it. */
  Optional<Tabs> openEarly(BrowserOptions guess, Deadline deadline, BooleanSupplier isRight) {
    Tabs tabs;
    try {
      tabs = start(guess, deadline);
    } catch (Failure e) {
      if (isRight.getAsBoolean()) {
        throw e;
      }
      return Optional.empty();
    }
    boolean right = false;
    try {
      right = isRight.getAsBoolean();
    } finally {
      if (!right) {
        close(tabs);
      }
    }
    return right ? Optional.of(ready(tabs, guess, deadline)) : Optional.empty();
  }

  /** Empty if the browser is gone for good, which the caller is then told. */
  Optional<Tabs> resume(Running running, BrowserOptions options, Deadline deadline) {
    numbers.keepAbove(running.reserved());
    Optional<Tabs> resumed =
        connect(
            options,
            deadline,
            real -> provision.source().resume(running.address(), real, deadline));
    if (resumed.isEmpty()) {
      news.add("The browser had crashed, or the Grid had reaped it, so refs are stale.");
    } else if (!confinement.equals(running.confinement())) {
      close(resumed.get());
      news.add(
          "The browser had other network rules or another server's proxy, and was replaced. Logins"
              + " were kept; refs are stale.");
      return Optional.empty();
    }
    provision.tally().add(resumed.isPresent() ? Event.BROWSERS_RESUMED : Event.BROWSERS_LOST);
    resumed.ifPresent(tabs -> {
      try {
        tabs.takeInExisting(deadline);
        restore(running);
        tabs.follow(running.layout()).forEach(name -> news.add("Tab " + name + " closed."));
        hooks.forEach(hook -> hook.afterOpen(tabs, true, deadline));
      } catch (RuntimeException e) {
        detach(tabs);
        throw e;
      }
    });
    return resumed;
  }

  /** Catches up with another server's calls. False if this connection has missed a tab. */
  boolean follow(Tabs tabs, Running running, Deadline deadline) {
    numbers.keepAbove(running.reserved());
    restore(running);
    if (!tabs.context().isConnected() || !tabs.follow(running.layout()).isEmpty()) {
      return false;
    }
    hooks.forEach(hook -> hook.afterTakeOver(tabs, deadline));
    return true;
  }

  /** What another process would need, if it could reach this browser. */
  Optional<Running> describe(Tabs tabs, boolean onPage) {
    return tabs.context()
        .address()
        .map(address ->
            new Running(
                address,
                tabs.layout(),
                refs.toJson(),
                numbers.reserved(),
                news.downloadsTold(),
                onPage,
                confinement));
  }

  void configure(Tabs tabs, BrowserOptions wanted, Deadline deadline) {
    tabs.context().configure(effective(wanted, deadline).context(), deadline);
  }

  void afterCall(Tabs tabs) {
    hooks.forEach(hook -> hook.afterCall(tabs));
  }

  void beforeClose(Tabs tabs, Deadline deadline) {
    hooks.forEach(hook -> hook.beforeClose(tabs, deadline));
  }

  void close(Tabs tabs) {
    tabs.downloads().takeEnded().forEach(news::add);
    tabs.closeAll();
    release();
  }

  void detach(Tabs tabs) {
    tabs.detach();
    release();
  }

  void forget(Deadline deadline) {
    hooks.forEach(hook -> hook.forget(deadline));
  }

  private Tabs start(BrowserOptions options, Deadline deadline) {
    if (options.node() != null && !provision.hasGrid()) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The browser is pinned to the node " + options.node() + ", and there is no Grid.",
          "Set grid.url, or take the node back.");
    }
    return connect(options, deadline, real -> Optional.of(provision.source().open(real, deadline)))
        .orElseThrow();
  }

  private Optional<Tabs> connect(
      BrowserOptions options,
      Deadline deadline,
      Function<BrowserOptions, Optional<BrowserContext>> source) {
    provision.places().take(owner);
    numbers.prepare();
    Optional<BrowserContext> context = Optional.empty();
    try {
      BrowserOptions real = effective(options, deadline);
      confinement = real.context().confinement();
      context = source.apply(real);
    } finally {
      if (context.isEmpty()) {
        release();
      }
    }
    int allowed = Objects.requireNonNullElse(owner.grant().limits().tabs(), Integer.MAX_VALUE);
    int mostTabs = Math.min(allowed, provision.settings().get(Keys.MAX_TABS));
    return context.map(opened -> new Tabs(opened, refs, mostTabs, news::add));
  }

  private Tabs ready(Tabs tabs, BrowserOptions options, Deadline deadline) {
    try {
      hooks.forEach(hook -> hook.afterOpen(tabs, false, deadline));
    } catch (RuntimeException e) {
      close(tabs);
      throw e;
    }
    provision.tally().add(Event.BROWSERS_STARTED);
    if (options.headed() && !tabs.context().isHeaded()) {
      news.add("There is no display, so the browser runs headless.");
    }
    return tabs;
  }

  private void restore(Running running) {
    refs.restore(running.refs());
    news.takeAsTold(running.downloads());
  }

  private BrowserOptions effective(BrowserOptions wanted, Deadline deadline) {
    // A caller must not reach a person's browser through a server that was not started for it.
    if (wanted.kind().equals(ExtensionKeys.ATTACHED)
        && !ExtensionKeys.isAttached(provision.settings())) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "A workspace cannot choose the attached browser.",
          "Choose chrome or firefox, or start Bridle with --browser attached.");
    }
    BrowserOptions options = wanted;
    for (BrowserHook hook : hooks) {
      options = hook.beforeOpen(options, deadline);
    }
    return options;
  }

  private void release() {
    provision.places().release(owner);
    hooks.forEach(BrowserHook::afterClose);
  }
}
