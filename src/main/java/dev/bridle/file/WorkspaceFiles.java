package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One workspace's files. Any thread may use it, with or without the workspace's turn. */
public final class WorkspaceFiles {
  /** The most that is read into memory. */
  public static final long LARGEST_READ = 32L << 20;

  /** The buckets that callers see. */
  public enum Section {
    FILES,
    SCREENSHOTS,
    RECORDINGS,
    DOWNLOADS;

    public String folder() {
      return name().toLowerCase(Locale.ROOT);
    }

    public String uri() {
      return FileUri.of(folder());
    }

    /** One of the three that are shown as folders of Files. */
    public static Optional<Section> below(String folder) {
      return Stream.of(SCREENSHOTS, RECORDINGS, DOWNLOADS)
          .filter(section -> section.folder().equals(folder))
          .findAny();
    }
  }

  private final Cabinet cabinet;
  private final String subject;
  private final String workspace;
  private final String root;

  WorkspaceFiles(Cabinet cabinet, String subject, String workspace) {
    this.cabinet = cabinet;
    this.subject = subject;
    this.workspace = workspace;
    this.root = DataLayout.workspace(subject, workspace);
  }

  public String subject() {
    return subject;
  }

  public String workspace() {
    return workspace;
  }

  /** Keeps a new file, under a number if the name is taken. */
  public StoredFile put(Section section, String name, byte[] content) {
    return put(section.folder(), name, Content.of(content));
  }

  /** As above, in a section or in a bucket of any other name. Quotas count them all. */
  public StoredFile put(String bucket, String name, Content content) {
    return cabinet.admit(
        subject, workspace, content.size(), 0, () -> bucket(bucket).add(name, content));
  }

  /** As {@link #put}, by moving in a file of this machine's. It stays if that fails. */
  public StoredFile take(Section section, String name, Path source) {
    try {
      StoredFile stored = put(section.folder(), name, Content.of(source).sparing(source));
      Files.deleteIfExists(source);
      return stored;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public StoredFile find(String uri) {
    return FileUri.parse(uri)
        .flatMap(at -> at.name() == null ? Optional.empty() : find(at.section(), at.name()))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "This workspace has no file %s.".formatted(Texts.quote(Texts.shorten(uri, 300))),
                "Use a workspace://files/… address from an earlier reply."));
  }

  public Optional<StoredFile> find(Section section, String name) {
    return bucket(section.folder()).find(name);
  }

  /** The newest first. */
  public List<StoredFile> list(Section section) {
    return bucket(section.folder()).list();
  }

  /** Section by section. */
  public List<StoredFile> list() {
    return Stream.of(Section.values()).flatMap(section -> list(section).stream()).toList();
  }

  /**
   * Puts a file among the kept ones, which do not expire. A download is copied, over its namesake.
   * Any other is moved, and numbered if need be.
   */
  public StoredFile keep(StoredFile file) {
    Bucket kept = bucket(Section.FILES.folder());
    if (file.bucket().equals(Section.FILES.folder())) {
      return file;
    }
    if (file.bucket().equals(Section.DOWNLOADS.folder())) {
      long freed = kept.find(file.name()).map(StoredFile::bytes).orElse(0L);
      return cabinet.admit(
          subject, workspace, file.bytes(), freed, () -> kept.replace(file.name(), content(file)));
    }
    StoredFile moved = kept.add(file.name(), content(file).sparing(file.path()));
    delete(file);
    return moved;
  }

  public void delete(StoredFile file) {
    bucket(file.bucket()).delete(file.name());
  }

  /** Deletes a section's files, and gives them. */
  public List<StoredFile> clear(Section section) {
    List<StoredFile> all = list(section);
    all.forEach(this::delete);
    return all;
  }

  /** The bytes as they are stored, which may hold secrets. */
  public Content content(StoredFile file) {
    return bucket(file.bucket()).content(file);
  }

  /** The bytes as a caller may have them, with stored secrets masked. */
  public byte[] read(StoredFile file) {
    return masked(readUnmasked(file));
  }

  /** Whether it is text with a stored secret in it. One too large to read is not searched. */
  public boolean showsSecret(StoredFile file) {
    return Concealed.any()
        && file.bytes() <= LARGEST_READ
        && Texts.decode(readUnmasked(file)).filter(Concealed::isIn).isPresent();
  }

  public byte[] readUnmasked(StoredFile file) {
    if (file.bytes() > LARGEST_READ) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          file.uri() + " is over 32 MiB.",
          file.path() != null && link(file).isEmpty()
              ? "Take it from the data directory."
              : "Fetch it through its link.");
    }
    try (InputStream in = content(file).open()) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** Where the file can be fetched with no credentials. Empty if this process serves no HTTP. */
  public Optional<String> link(StoredFile file) {
    return cabinet.links().map(links -> links.to(subject, workspace, file));
  }

  /** Whether the section holds a file with the same bytes. */
  public boolean hasCopy(Section section, Path file) {
    try {
      Content wanted = Content.of(file);
      for (StoredFile kept : list(section)) {
        if (kept.bytes() == wanted.size() && same(content(kept), wanted)) {
          return true;
        }
      }
      return false;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A folder on this machine for files on their way. It may not exist, and is never listed. */
  public Path scratch(String purpose) {
    return cabinet.dataDirectory().resolve(root).resolve("." + purpose);
  }

  /** A file for a page to read, under the name that the page is to see. */
  public Path stage(String name, byte[] content) {
    return stage(name, Content.of(content));
  }

  public Path stage(String name, Path original) {
    try {
      return stage(name, Content.of(original.toRealPath()));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public Path stage(String name, Content content) {
    try (InputStream in = content.open()) {
      Path folder = Files.createTempDirectory(cabinet.staging().prepare(root), "");
      Path file = folder.resolve(FileNames.safe(name));
      try {
        Files.copy(in, file);
      } catch (IOException e) {
        Folders.delete(folder);
        throw e;
      }
      return file;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /** A page reads an upload when it likes, so staged files last as long as the browser. */
  public void dropStaged() {
    try {
      Folders.delete(cabinet.staging().of(root));
    } catch (IOException _) {
      // They are only copies.
    }
  }

  /** {@code name} is lower-case letters and dashes. */
  public Bucket bucket(String name) {
    if (!name.matches("[a-z][a-z-]*") || name.equals(DataLayout.FLOWS)) {
      throw new IllegalArgumentException("Not the name of a bucket: " + name);
    }
    String folder = root + "/" + name;
    return expires(name)
        ? new Bucket(cabinet.store(), folder, Set.of(), cabinet.allowance()::oldest)
        : new Bucket(
            cabinet.store(),
            folder,
            Set.of("screenshots", "recordings", "downloads"),
            () -> Instant.MIN);
  }

  static boolean expires(String bucket) {
    return !bucket.equals(Section.FILES.folder());
  }

  /** Masked before it is encoded, since a mask in the middle of base64 would spoil the rest. */
  private static byte[] masked(byte[] content) {
    Optional<String> text = Concealed.any() ? Texts.decode(content) : Optional.empty();
    if (text.filter(Concealed::isIn).isPresent()) {
      return Concealed.mask(text.get()).getBytes(UTF_8);
    }
    if (Concealed.any() && Concealed.isIn(Base64.getEncoder().encodeToString(content))) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The file holds a secret, and is not text in which that could be masked.",
          "Have the user take it from where files are stored.");
    }
    return content;
  }

  private static boolean same(Content one, Content other) throws IOException {
    try (InputStream first = one.open();
        InputStream second = other.open()) {
      for (long left = one.size(); left > 0; left -= 1 << 16) {
        byte[] piece = first.readNBytes(1 << 16);
        if (!Arrays.equals(piece, second.readNBytes(piece.length))) {
          return false;
        }
      }
      return true;
    }
  }

  private Failure failure(IOException cause) {
    return DirectoryStore.failure(cabinet.dataDirectory(), cause);
  }
}
