package dev.bridle.toolset.workspace;

import dev.bridle.base.Json;
import dev.bridle.file.Listings;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.text.Concealed;
import tools.jackson.databind.node.ObjectNode;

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

  static ObjectNode entry(StoredFile file, Job job) {
    return spared(Listings.entry(job.call().workspace().files(), file), job);
  }

  static ObjectNode listing(Section section, boolean browser, Job job) {
    ObjectNode listing = Listings.of(open(job), section, browser);
    listing.path("files").forEach(entry -> spared((ObjectNode) entry, job));
    return listing;
  }

  /** Its name and its link tell no more than its URI does. */
  private static ObjectNode spared(ObjectNode entry, Job job) {
    String uri = entry.path("uri").asString();
    String name = entry.path("name").asString();
    if (Concealed.mask(uri).equals(uri)) {
      job.spare(name);
      job.spare(entry.path("url").asString(""));
    }
    return entry;
  }
}
