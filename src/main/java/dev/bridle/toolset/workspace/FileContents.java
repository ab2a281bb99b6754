package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Image;
import dev.bridle.file.FileUri;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import java.util.Base64;

/** The resources that are single files. Over HTTP, their links take their place. */
final class FileContents {
  public record Named(@Doc("The file's name, from its section's listing.") String name) {}

  private FileContents() {}

  @Offered(
      name = "kept_file",
      route = "",
      uri = "workspace://files/{name}",
      bytes = true,
      needs = Offered.Needs.TURN,
      summary = "The bytes of a kept file. A video gives its entry, with a link.")
  static final class Kept implements Operation<Named, Operation.None> {
    @Override
    public None run(Named input, Job job) {
      return read(Section.FILES, input, job);
    }
  }

  @Offered(
      name = "saved_screenshot",
      route = "",
      uri = "workspace://files/screenshots/{name}",
      bytes = true,
      needs = Offered.Needs.TURN,
      summary = "A screenshot, as a picture.")
  static final class Screenshot implements Operation<Named, Operation.None> {
    @Override
    public None run(Named input, Job job) {
      return read(Section.SCREENSHOTS, input, job);
    }
  }

  @Offered(
      name = "recording",
      route = "",
      uri = "workspace://files/recordings/{name}",
      bytes = true,
      needs = Offered.Needs.TURN,
      summary = "A recording's entry, with a link that plays it.")
  static final class Video implements Operation<Named, Operation.None> {
    @Override
    public None run(Named input, Job job) {
      return read(Section.RECORDINGS, input, job);
    }
  }

  @Offered(
      name = "download",
      route = "",
      uri = "workspace://files/downloads/{name}",
      bytes = true,
      needs = Offered.Needs.TURN,
      summary = "The bytes of a download. A video gives its entry, with a link.")
  static final class Download implements Operation<Named, Operation.None> {
    @Override
    public None run(Named input, Job job) {
      return read(Section.DOWNLOADS, input, job);
    }
  }

  private static Operation.None read(Section section, Named input, Job job) {
    WorkspaceFiles files = Drawer.open(job);
    StoredFile file = files.find(section.uri() + "/" + FileUri.encode(input.name()));
    if (file.contentType().startsWith("video/")) {
      job.put(Drawer.entry(file, job));
    } else {
      job.show(new Image(file.contentType(), Base64.getEncoder().encodeToString(files.read(file))));
    }
    return new Operation.None();
  }
}
