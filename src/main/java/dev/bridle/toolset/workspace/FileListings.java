package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.file.WorkspaceFiles.Section;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The resources that list the four sections of files. */
final class FileListings {
  public record Overview(
      @Doc("The workspace's name.") String workspace,
      @Doc("How many files are kept.") int count,
      @Doc("Those, the newest first, each with " + Drawer.ENTRY) List<ObjectNode> files,
      @Doc("The other three sections, each with name, uri and count.") List<ObjectNode> folders) {}

  public record Folder(
      @Doc("The workspace's name.") String workspace,
      @Doc("The section's name.") String folder,
      @Doc("Its URI.") String uri,
      @Doc("How many files it has.") int count,
      @Doc("Those, the newest first, each with " + Drawer.ENTRY) List<ObjectNode> files,
      @Doc("For downloads: whether a browser is running.") @Nullable Boolean browser) {}

  private FileListings() {}

  @Offered(
      name = "files",
      route = "GET /files",
      uri = "workspace://files",
      needs = Offered.Needs.TURN,
      summary =
          "The files that this workspace has kept or printed, with links, and its three other sections.")
  static final class Root implements Operation<Operation.None, Overview> {
    @Override
    public Overview run(None input, Job job) {
      return Shape.of(Overview.class).read(Drawer.listing(Section.FILES, false, job));
    }
  }

  @Offered(
      name = "screenshots",
      route = "GET /files/screenshots",
      uri = "workspace://files/screenshots",
      needs = Offered.Needs.TURN,
      summary = "The screenshots that have not been kept, with links.")
  static final class Screenshots implements Operation<Operation.None, Folder> {
    @Override
    public Folder run(None input, Job job) {
      return list(Section.SCREENSHOTS, job);
    }
  }

  @Offered(
      name = "recordings",
      route = "GET /files/recordings",
      uri = "workspace://files/recordings",
      needs = Offered.Needs.TURN,
      summary = "The videos of browsers that have ended, with links.")
  static final class Recordings implements Operation<Operation.None, Folder> {
    @Override
    public Folder run(None input, Job job) {
      return list(Section.RECORDINGS, job);
    }
  }

  @Offered(
      name = "downloads",
      route = "GET /files/downloads",
      uri = "workspace://files/downloads",
      needs = Offered.Needs.TURN,
      summary =
          "What this browser has downloaded, with links. They go with the browser, unless they are kept.")
  static final class Downloads implements Operation<Operation.None, Folder> {
    @Override
    public Folder run(None input, Job job) {
      return list(Section.DOWNLOADS, job);
    }
  }

  private static Folder list(Section section, Job job) {
    boolean live = section == Section.DOWNLOADS && job.isLive();
    return Shape.of(Folder.class).read(Drawer.listing(section, live, job));
  }
}
