package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.page.Tabs;

/**
 * One concern's part in the life of a workspace's browser. {@link Workspace} lists them. Each
 * method runs with the workspace's turn.
 */
public interface BrowserHook {
  /**
   * Gives the options that a context really gets, when it opens, is resumed or is reconfigured.
   * What is changed here is never stored. It may be asked twice for one opening.
   */
  default BrowserOptions beforeOpen(BrowserOptions wanted, Deadline deadline) {
    return wanted;
  }

  /**
   * Runs before any page loads. If it fails, the browser is given up and the call fails.
   *
   * @param resumed whether this is a browser that was running already, with its tabs and data
   */
  default void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {}

  /** Another server has run calls in this browser since this one last did. */
  default void afterTakeOver(Tabs tabs, Deadline deadline) {}

  /** At the end of each call, before its reply. It must neither block nor fail. */
  default void afterCall(Tabs tabs) {}

  /**
   * The last chance to ask a browser that is being closed, or left running at a shutdown. Not for
   * one that was lost or is being forgotten. It must not fail.
   */
  default void beforeClose(Tabs tabs, Deadline deadline) {}

  /** This process no longer has the browser, or could not open it. It must not fail. */
  default void afterClose() {}

  /** The caller wants nothing remembered. The browser is closed by now. */
  default void forget(Deadline deadline) {}
}
