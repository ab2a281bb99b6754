package dev.bridle.file;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.PrivateFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Files in the data directory. Each is written under a hidden name and then linked to its own,
 * which is one step and replaces nothing. A symbolic link is never taken for a file.
 */
public final class DirectoryStore implements FileStore {
  private static final String DRAFT = ".part";

  /** A draft this old was left by a process that died. */
  private static final Duration ABANDONED = Duration.ofDays(1);

  private final Path root;

  public DirectoryStore(Path root) {
    this.root = root.toAbsolutePath();
  }

  @Override
  public Optional<Entry> find(String key) {
    try {
      return attributes(resolve(key))
          .filter(BasicFileAttributes::isRegularFile)
          .map(found -> entry(key, found));
    } catch (InvalidPathException _) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure(root, e);
    }
  }

  @Override
  public List<Entry> list(String folder) {
    List<Entry> found = new ArrayList<>();
    try {
      collect(resolve(folder), folder, found);
    } catch (IOException e) {
      throw failure(root, e);
    }
    return found;
  }

  @Override
  public boolean add(String key, Content content) {
    return write(key, content, false);
  }

  @Override
  public void replace(String key, Content content) {
    write(key, content, true);
  }

  @Override
  public InputStream open(String key, long from, long length) {
    try {
      return Content.part(resolve(key), from, length);
    } catch (NoSuchFileException e) {
      throw new Failure(ErrorCode.NOT_FOUND, "The file is gone.", "List the files again.", e);
    } catch (IOException e) {
      throw failure(root, e);
    }
  }

  @Override
  public void delete(String key) {
    try {
      Files.deleteIfExists(resolve(key));
    } catch (IOException e) {
      throw failure(root, e);
    }
  }

  @Override
  public Optional<Path> path(String key) {
    return Optional.of(resolve(key));
  }

  @Override
  public String probe() {
    try {
      Files.delete(Files.createTempFile(prepare(root), ".", DRAFT));
      return root.toString();
    } catch (IOException e) {
      throw failure(root, e);
    }
  }

  static Failure failure(Path root, IOException cause) {
    if (String.valueOf(cause.getMessage()).matches("(?is).*(no space|quota|not enough space).*")) {
      return new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The disk of the data directory %s is full. No stored file was changed.".formatted(root),
          "Make room there, or set files.retention.",
          cause);
    }
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "The data directory %s cannot be used: %s.".formatted(root, cause),
        "Make room or correct its permissions, or choose another --data-dir.",
        cause);
  }

  private boolean write(String key, Content content, boolean replacing) {
    Path file = resolve(key);
    try {
      Path folder = prepare(Objects.requireNonNull(file.getParent()));
      if (!replacing && content.spare() != null && adopt(content.spare(), file)) {
        return true;
      }
      Path draft = Files.createTempFile(folder, ".", DRAFT);
      try {
        try (InputStream in = content.open();
            OutputStream out = Files.newOutputStream(draft)) {
          in.transferTo(out);
        }
        if (replacing) {
          Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
          return true;
        }
        return publish(draft, file);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw failure(root, e);
    }
  }

  private static boolean publish(Path draft, Path file) throws IOException {
    try {
      // Some file systems have no links. There, two servers could take one name at one instant.
      if (!link(draft, file)) {
        Files.move(draft, file);
      }
      return true;
    } catch (FileAlreadyExistsException _) {
      return false;
    }
  }

  private static boolean adopt(Path spare, Path file) throws IOException {
    if (!link(spare, file)) {
      return false;
    }
    Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
    return true;
  }

  private static boolean link(Path existing, Path name) {
    try {
      Files.createLink(name, existing);
      return true;
    } catch (IOException | UnsupportedOperationException _) {
      return false;
    }
  }

  private static void collect(Path folder, String key, List<Entry> found) throws IOException {
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (DirectoryStream<Path> paths = Files.newDirectoryStream(folder)) {
      for (Path path : paths) {
        String name = String.valueOf(path.getFileName());
        BasicFileAttributes attributes = attributes(path).orElse(null);
        if (attributes == null || name.contains("\\")) {
          continue;
        }
        if (name.startsWith(".")) {
          dropIfAbandoned(path, attributes);
        } else if (attributes.isDirectory()) {
          collect(path, key + "/" + name, found);
        } else if (attributes.isRegularFile()) {
          found.add(entry(key + "/" + name, attributes));
        }
      }
    }
  }

  private static void dropIfAbandoned(Path path, BasicFileAttributes attributes) {
    if (attributes.isRegularFile()
        && path.toString().endsWith(DRAFT)
        && attributes.lastModifiedTime().toInstant().plus(ABANDONED).isBefore(Instant.now())) {
      var _ = path.toFile().delete();
    }
  }

  private static Optional<BasicFileAttributes> attributes(Path path) throws IOException {
    try {
      return Optional.of(Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (FileSystemException e) {
      // A name too long for this file system, or one below a file, names nothing.
      if (e.getClass() == FileSystemException.class && !Files.exists(path, NOFOLLOW_LINKS)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private static Entry entry(String key, BasicFileAttributes attributes) {
    return new Entry(key, attributes.size(), attributes.lastModifiedTime().toInstant());
  }

  private Path resolve(String key) {
    return root.resolve(FileStore.checked(key));
  }

  private Path prepare(Path folder) throws IOException {
    Path marker = root.resolve(FORMAT_KEY);
    String format = Files.exists(marker) ? Files.readString(marker).strip() : "";
    if (format.isEmpty()) {
      PrivateFiles.folder(root);
      Files.writeString(marker, FORMAT + "\n");
    } else {
      FileStore.requireFormat(format, root.toString());
    }
    return Files.isDirectory(folder) ? folder : PrivateFiles.folder(folder);
  }
}
