package dev.bridle.workspace;

import dev.bridle.file.WorkspaceFiles;

/** Removes the copies that a browser was given to upload, once it is gone. */
record StagedUploads(WorkspaceFiles files) implements BrowserHook {
  @Override
  public void afterClose() {
    files.dropStaged();
  }
}
