package dev.bridle.workspace;

import dev.bridle.base.Failure;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Downloads;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What has happened in a workspace that its caller has not been told. */
public final class News {
  private static final int MOST_NOTES = 8;
  private static final int MOST_TOLD = 32;

  /** Sentences, and the addresses of the downloads among them. */
  public record Bulletin(List<String> notes, List<String> downloads) {}

  private final WorkspaceFiles files;
  private final List<String> notes = new ArrayList<>();
  private final List<String> downloads = new ArrayList<>();
  private List<String> told = List.of();

  News(WorkspaceFiles files) {
    this.files = files;
  }

  public void add(String note) {
    if (!notes.contains(note)) {
      notes.add(note);
    }
  }

  /** Keeps the file of a download, and notes where. */
  void add(Downloads.Ended download) {
    Path file = download.file();
    String name = Texts.quote(download.name());
    if (told.contains(download.id())) {
      keepQuietly(download);
      return;
    }
    told = Stream.concat(Stream.of(download.id()), told.stream()).limit(MOST_TOLD).toList();
    if (file == null) {
      add(("The download of " + name + " failed. " + download.why()).strip());
      return;
    }
    try {
      StoredFile stored =
          files.take(WorkspaceFiles.Section.DOWNLOADS, Concealed.mask(download.name()), file);
      downloads.add(stored.uri());
      add("Downloaded %s (%s).".formatted(stored.uri(), Texts.count(stored.bytes(), "byte")));
    } catch (Failure e) {
      add("The download of " + name + " could not be kept. " + e.message());
    }
  }

  /** The ids of the latest downloads that a reply has told of, on any server. */
  List<String> downloadsTold() {
    return told;
  }

  void takeAsTold(List<String> ids) {
    told = ids;
  }

  /** Servers that share no data directory each need the file. */
  private void keepQuietly(Downloads.Ended download) {
    try {
      if (download.file() != null
          && !files.hasCopy(WorkspaceFiles.Section.DOWNLOADS, download.file())) {
        files.take(
            WorkspaceFiles.Section.DOWNLOADS, Concealed.mask(download.name()), download.file());
      }
    } catch (Failure _) {
      // The server that told of it has it.
    }
  }

  Bulletin take() {
    List<String> shown = new ArrayList<>(notes.subList(0, Math.min(notes.size(), MOST_NOTES)));
    if (notes.size() > MOST_NOTES) {
      shown.add("(" + (notes.size() - MOST_NOTES) + " more such events.)");
    }
    var bulletin = new Bulletin(shown, List.copyOf(downloads));
    notes.clear();
    downloads.clear();
    return bulletin;
  }
}
