package dev.bridle.toolset.workspace;

import dev.bridle.base.Json;
import dev.bridle.file.WorkspaceFiles;

/** The way to a workspace's files for an operation that looks into them. */
final class Drawer {
  static final String ENTRY =
      "name, uri, size, created (epoch ms), content_type, image, url and, until it is kept, keep_with.";

  private Drawer() {}

  /** Fails for a caller whom policy keeps from them. Downloads that have ended are among them. */
  static WorkspaceFiles open(Job job) {
    job.engine().policy().admit(job.step("files", Json.object()), job.caller());
    job.call().browser().collectDownloads();
    return job.call().workspace().files();
  }
}
