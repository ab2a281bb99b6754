package dev.bridle.file;

import dev.bridle.file.FileStore.Entry;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A folder of files in a store. Whatever name it is given, a file stays inside. */
public final class Bucket {
  private final FileStore store;
  private final String folder;
  private final String name;
  private final Set<String> reserved;
  private final Supplier<Instant> oldest;

  /** No file is given a {@code reserved} name, and none from before {@code oldest} is seen. */
  Bucket(FileStore store, String folder, Set<String> reserved, Supplier<Instant> oldest) {
    this.store = store;
    this.folder = folder;
    this.name = folder.substring(folder.lastIndexOf('/') + 1);
    this.reserved = reserved;
    this.oldest = oldest;
  }

  /** The newest first. */
  public List<StoredFile> list() {
    Instant limit = oldest.get();
    return store.list(folder).stream()
        .filter(entry -> !nameOf(entry).contains("/") && !entry.created().isBefore(limit))
        .sorted(
            Comparator.comparing(Entry::created)
                // S3 dates files by the second.
                .thenComparingInt(entry -> FileNames.numberOf(nameOf(entry)))
                .thenComparing(Entry::key)
                .reversed())
        .map(this::stored)
        .toList();
  }

  public Optional<StoredFile> find(String file) {
    return FileNames.isSegment(file)
        ? store
            .find(key(file))
            .filter(entry -> !entry.created().isBefore(oldest.get()))
            .map(this::stored)
        : Optional.empty();
  }

  /** Keeps a new file, under a number if the name is taken. */
  public StoredFile add(String wanted, Content content) {
    String safe = FileNames.safe(wanted);
    Set<String> taken = new HashSet<>(reserved);
    if (taken.contains(safe) || store.find(key(safe)).isPresent()) {
      store.list(folder).forEach(entry -> taken.add(nameOf(entry)));
    }
    for (int number = 0; ; number++) {
      String file = FileNames.numbered(safe, number);
      if (!taken.contains(file) && store.add(key(file), content)) {
        return written(file, content);
      }
    }
  }

  /** Keeps a file in the place of its namesake, if it has one. */
  public StoredFile replace(String wanted, Content content) {
    String safe = FileNames.safe(wanted);
    if (reserved.contains(safe)) {
      return add(safe, content);
    }
    store.replace(key(safe), content);
    return written(safe, content);
  }

  public Content content(StoredFile file) {
    String key = key(file.name());
    return new Content(file.bytes(), (from, length) -> store.open(key, from, length), null);
  }

  public void delete(String file) {
    if (FileNames.isSegment(file)) {
      store.delete(key(file));
    }
  }

  private StoredFile written(String file, Content content) {
    String key = key(file);
    return stored(store.find(key).orElseGet(() -> new Entry(key, content.size(), Instant.now())));
  }

  private StoredFile stored(Entry entry) {
    return new StoredFile(
        name, nameOf(entry), entry.size(), entry.created(), store.path(entry.key()).orElse(null));
  }

  private String key(String file) {
    return folder + "/" + file;
  }

  private String nameOf(Entry entry) {
    return entry.key().substring(folder.length() + 1);
  }
}
