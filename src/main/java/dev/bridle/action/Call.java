package dev.bridle.action;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.Progress;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.Target;
import dev.bridle.page.settle.Act;
import dev.bridle.policy.Urls;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.WorkspaceBrowser;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** All that an action may use while it has the workspace's turn. {@code budget} is in tokens. */
public record Call(
    Engine engine,
    Workspace workspace,
    Caller caller,
    Deadline deadline,
    int budget,
    Progress progress,
    Oversight oversight) {

  public Settings settings() {
    return engine.settings();
  }

  public WorkspaceBrowser browser() {
    return workspace.browser();
  }

  public Tabs tabs() {
    return browser().tabs(deadline);
  }

  /** The address to load for one that the caller gave, if policy allows it. */
  public String allowedUrl(String given) {
    // The data directory holds what admits the owner, and every other subject's files.
    boolean owner = caller.subject().equals(Caller.OWNER);
    String url = new Urls(owner && settings().get(Keys.ALLOW_LOCAL_PAGES)).check(given);
    workspace.checkReach(url);
    return url;
  }

  /** The tab to work in, with a page that can answer. A ref makes its own tab current. */
  public Tab tab(@Nullable Target target) {
    Tabs tabs = tabs();
    Tab holder = target == null ? null : tabs.holding(target).orElse(null);
    if (holder != null && !holder.equals(tabs.current().orElse(null))) {
      tabs.select(holder);
      workspace.news().add(target + " is in tab " + holder.id() + ", which is now current.");
    }
    Tab tab = browser().tab(deadline);
    tab.awaitDocument(deadline);
    tab.unheard().forEach(workspace.news()::add);
    tab.traceInto(null);
    Optional.ofNullable(oversight.footprint()).ifPresent(footprint -> footprint.enter(tab));
    return tab;
  }

  /** Begins an action whose reply is what it changed. */
  public Act act(@Nullable Target target) {
    Act act = actIn(tab(target));
    return target != null ? act.watchFromNextCall() : act.watch();
  }

  /** Begins an action whose reply is the page that it ends on. */
  public Act actIn(Tab tab) {
    return new Act(tabs(), tab, browser().patience(), deadline).overseenBy(oversight);
  }

  /** Runs a step within this call, through the whole chain, with the step's own time limit. */
  public Reply<?> run(Step step) {
    var inner =
        new Call(
            engine,
            workspace,
            caller,
            deadline.atMost(step.timeout()),
            budget,
            Progress.IGNORED,
            oversight);
    return engine.chain().run(step, inner);
  }

  /** As {@link #run(Step)}, for a tool and its arguments. */
  public Reply<?> run(String tool, ObjectNode arguments) {
    return run(bind(tool, arguments));
  }

  public Step bind(String tool, ObjectNode arguments) {
    return engine.catalogue().get(tool).bind(arguments, settings(), engine.catalogue());
  }

  /** The same call, with a deadline that is made from its own. */
  public Call until(Deadline sooner) {
    return new Call(engine, workspace, caller, sooner, budget, progress, oversight);
  }

  /** As one step has it inside the chain. */
  Call forStep(Step step, Deadline limit) {
    return new Call(engine, workspace, caller, limit, budget, progress, new Oversight(step, this));
  }
}
