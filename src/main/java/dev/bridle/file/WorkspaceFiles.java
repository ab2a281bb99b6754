package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** One workspace's files, under {@code workspaces/<name>} in the data directory. */
public final class WorkspaceFiles {
  private static final String SCHEME = "workspace://files/";

  /** The version of the layout, which the file of this name in the data directory holds. */
  private static final String FORMAT = "1";

  private static final String FORMAT_FILE = "files-format";

  /** A folder of a workspace. */
  public enum Section {
    FILES("files", ""),
    SCREENSHOTS("screenshots", "screenshots/"),
    DOWNLOADS("downloads", "downloads/");

    private final String folder;
    private final String inUri;

    Section(String folder, String inUri) {
      this.folder = folder;
      this.inUri = inUri;
    }
  }

  @FunctionalInterface
  private interface Source {
    void writeTo(Path file) throws IOException;
  }

  private final Path dataDirectory;
  private final Path root;

  /** Touches nothing until there is a file to keep. The name must be one safe path segment. */
  public WorkspaceFiles(Path dataDirectory, String subject, String workspace) {
    this.dataDirectory = dataDirectory.toAbsolutePath();
    Path tenant =
        subject.equals(Caller.OWNER)
            ? this.dataDirectory
            : this.dataDirectory.resolve(
                "tenants", HexFormat.of().formatHex(subject.getBytes(UTF_8)));
    this.root = tenant.resolve("workspaces", workspace);
  }

  /** Keeps a new file, under a number if the name is taken. */
  public StoredFile put(Section section, String name, byte[] content) {
    return keep(section, name, file -> Files.write(file, content));
  }

  /** As {@link #put}, by moving a file in. */
  public StoredFile take(Section section, String name, Path source) {
    return keep(
        section, name, file -> Files.move(source, file, StandardCopyOption.REPLACE_EXISTING));
  }

  public StoredFile find(String uri) {
    return list().stream()
        .filter(file -> file.uri().equals(uri.strip()))
        .findAny()
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "This workspace has no file %s.".formatted(Json.quote(uri)),
                "Use a workspace://files/… address from an earlier reply."));
  }

  /** Whether the section holds a file with the same bytes. */
  public boolean hasCopy(Section section, Path file) {
    try {
      for (StoredFile kept : list()) {
        if (kept.path().startsWith(root.resolve(section.folder))
            && kept.bytes() == Files.size(file)
            && Files.mismatch(kept.path(), file) < 0) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public byte[] read(StoredFile file) {
    try {
      return Files.readAllBytes(file.path());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public List<StoredFile> list() {
    List<StoredFile> found = new ArrayList<>();
    for (Section section : Section.values()) {
      Path folder = root.resolve(section.folder);
      try (Stream<Path> files = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
        for (Path file : files.sorted().toList()) {
          if (!String.valueOf(file.getFileName()).startsWith(".")) {
            found.add(stored(section, file));
          }
        }
      } catch (IOException e) {
        throw failure(e);
      }
    }
    return found;
  }

  /** A file for a page to read, under the name that the page is to see. */
  public Path stage(String name, byte[] content) {
    return stage(name, file -> Files.write(file, content));
  }

  public Path stage(String name, Path original) {
    return stage(name, file -> Files.copy(original, file));
  }

  private Path stage(String name, Source source) {
    try {
      Path folder = Files.createTempDirectory(prepare(staging()), "");
      Path file = folder.resolve(FileNames.safe(name));
      source.writeTo(file);
      return file;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A page reads an upload when it likes, so staged files last as long as the browser. */
  public void dropStaged() {
    try {
      Folders.delete(staging());
    } catch (IOException _) {
      // They are only copies.
    }
  }

  /** Two servers may have a workspace of the same name. */
  private Path staging() {
    return root.resolve(".uploads-" + ProcessHandle.current().pid());
  }

  private StoredFile keep(Section section, String wanted, Source source) {
    try {
      Path folder = prepare(root.resolve(section.folder));
      Path partial = Files.createTempFile(folder, ".", ".part");
      try {
        source.writeTo(partial);
        return stored(section, publish(partial, FileNames.safe(wanted)));
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private static Path publish(Path partial, String name) throws IOException {
    for (int number = 0; ; number++) {
      try {
        return Files.move(partial, partial.resolveSibling(FileNames.numbered(name, number)));
      } catch (FileAlreadyExistsException _) {
        // Try the next number.
      }
    }
  }

  private Path prepare(Path folder) throws IOException {
    Path marker = Folders.createPrivate(dataDirectory).resolve(FORMAT_FILE);
    String format = Files.exists(marker) ? Files.readString(marker).strip() : "";
    if (format.isEmpty()) {
      Files.writeString(marker, FORMAT + "\n");
    } else if (!format.equals(FORMAT)) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The files in %s were stored by a newer Bridle.".formatted(dataDirectory),
          "Upgrade, or choose another --data-dir.");
    }
    return Folders.createPrivate(folder);
  }

  private static StoredFile stored(Section section, Path file) throws IOException {
    return new StoredFile(SCHEME + section.inUri + file.getFileName(), file, Files.size(file));
  }

  private Failure failure(IOException cause) {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The data directory %s cannot be used: %s.".formatted(dataDirectory, cause),
        "Make room or correct its permissions, or choose another --data-dir.",
        cause);
  }
}
