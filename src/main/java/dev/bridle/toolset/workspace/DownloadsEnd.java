package dev.bridle.toolset.workspace;

import dev.bridle.base.Failure;
import dev.bridle.file.WorkspaceFiles.Section;
import org.jspecify.annotations.Nullable;

/** Here downloads last only until the caller ends their browser, or opens the next. */
final class DownloadsEnd implements Addition {
  @Override
  public void afterOpen(OpenSession.Input input, Job job) {
    clear(job);
  }

  @Override
  public @Nullable Record after(Job job) {
    if (job.operation().name().equals("end_browser")) {
      clear(job);
    }
    return null;
  }

  private static void clear(Job job) {
    try {
      job.call().workspace().files().clear(Section.DOWNLOADS);
    } catch (Failure e) {
      job.call().workspace().news().add("Earlier downloads were not removed. " + e.message());
    }
  }
}
