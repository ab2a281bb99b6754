package dev.bridle.workspace;

import dev.bridle.base.Failure;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Downloads;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What has happened in a workspace that its caller has not been told. */
public final class News {
  private static final int MOST_NOTES = 8;

  /** Sentences, and the addresses of the downloads among them. */
  public record Bulletin(List<String> notes, List<String> downloads) {}

  private final WorkspaceFiles files;
  private final List<String> notes = new ArrayList<>();
  private final List<String> downloads = new ArrayList<>();

  News(WorkspaceFiles files) {
    this.files = files;
  }

  public void add(String note) {
    notes.add(note);
  }

  /** Keeps the file of a download, and notes where. */
  void add(Downloads.Ended download) {
    Path file = download.file();
    String name = Texts.quote(download.name());
    if (file == null) {
      add(("The download of " + name + " failed. " + download.why()).strip());
      return;
    }
    try {
      StoredFile stored = files.take(WorkspaceFiles.Section.DOWNLOADS, download.name(), file);
      downloads.add(stored.uri());
      add("Downloaded %s (%s).".formatted(stored.uri(), Texts.count(stored.bytes(), "byte")));
    } catch (Failure e) {
      add("The download of " + name + " could not be kept. " + e.message());
    }
  }

  Bulletin take() {
    List<String> told = new ArrayList<>(notes.subList(0, Math.min(notes.size(), MOST_NOTES)));
    if (notes.size() > MOST_NOTES) {
      told.add("(" + (notes.size() - MOST_NOTES) + " more such events.)");
    }
    var bulletin = new Bulletin(told, List.copyOf(downloads));
    notes.clear();
    downloads.clear();
    return bulletin;
  }
}
