package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.page.Tabs;

/** For a workspace that keeps no files: its browser does not even fetch them. */
final class NoDownloads implements BrowserHook {
  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    tabs.context().refuseDownloads(deadline);
  }
}
