package dev.bridle.file;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.FileStore.Entry;
import java.lang.System.Logger.Level;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The files of every workspace, and the limits on them. Any thread may use it. */
public final class Cabinet implements AutoCloseable {
  private static final Duration LONGEST_BETWEEN_SWEEPS = Duration.ofHours(1);

  private final FileStore store;
  private final Path dataDirectory;
  private final Allowance allowance;
  private final Map<String, Object> locks = new ConcurrentHashMap<>();
  private final @Nullable Thread sweeper;
  private final Staging staging;
  private volatile @Nullable Links links;
  private CompletableFuture<String> probed = CompletableFuture.completedFuture("");

  /** Closes the store. Files that only pass through this machine go in {@code dataDirectory}. */
  public Cabinet(FileStore store, Path dataDirectory, Allowance allowance) {
    this.store = store;
    this.dataDirectory = dataDirectory.toAbsolutePath();
    this.allowance = allowance;
    this.staging = new Staging(this.dataDirectory);
    Thread.startVirtualThread(staging::sweep);
    Duration retention = allowance.retention();
    this.sweeper = retention == null ? null : Thread.startVirtualThread(() -> sweep(retention));
  }

  /** Touches nothing. The workspace's name must be one safe path segment. */
  public WorkspaceFiles of(String subject, String workspace) {
    return new WorkspaceFiles(this, subject, workspace);
  }

  /** A folder of the server's own, beside those of workspaces. It has no limits. */
  public Bucket bucket(String name) {
    return new Bucket(store, name, Set.of(), () -> Instant.MIN);
  }

  /** From now on files have links, which the caller serves. */
  public void publish(Links served) {
    links = served;
  }

  public Optional<Links> links() {
    return Optional.ofNullable(links);
  }

  public Allowance allowance() {
    return allowance;
  }

  /** See {@link FileStore#probe}. */
  public String probe() {
    return store.probe();
  }

  /** The same within a deadline. A store that hangs is not asked again until it has answered. */
  public void probe(Deadline deadline) {
    CompletableFuture<String> answer = probing();
    if (!deadline.finishes(answer)) {
      throw new Failure(ErrorCode.STORE_UNAVAILABLE, "The store of files is slow to answer.", "");
    }
    deadline.await(answer, "the store of files");
  }

  @Override
  public void close() {
    if (sweeper != null) {
      sweeper.interrupt();
    }
    staging.close();
    store.close();
  }

  FileStore store() {
    return store;
  }

  Staging staging() {
    return staging;
  }

  Path dataDirectory() {
    return dataDirectory;
  }

  /** Writes a file of this size if there is room, counting {@code freed} bytes as gone. */
  StoredFile admit(
      String subject, String workspace, long size, long freed, Supplier<StoredFile> write) {
    allowance.checkFile(size);
    if (!allowance.hasQuota()) {
      return write.get();
    }
    synchronized (locks.computeIfAbsent(subject, _ -> new Object())) {
      if (allowance.workspace() != null) {
        long used = used(DataLayout.workspace(subject, workspace));
        Allowance.checkQuota("files.quota", allowance.workspace(), used, size - freed);
      }
      if (allowance.subject() != null) {
        long used = used(DataLayout.workspaces(subject));
        Allowance.checkQuota("files.caller_quota", allowance.subject(), used, size - freed);
      }
      return write.get();
    }
  }

  private synchronized CompletableFuture<String> probing() {
    if (probed.isDone()) {
      probed = CompletableFuture.supplyAsync(store::probe, Thread::startVirtualThread);
    }
    return probed.copy();
  }

  private long used(String folder) {
    Instant oldest = allowance.oldest();
    return store.list(folder).stream()
        .filter(entry -> DataLayout.bucketOf(entry.key()).isPresent() && !expired(entry, oldest))
        .mapToLong(Entry::size)
        .sum();
  }

  private static boolean expired(Entry entry, Instant oldest) {
    return entry.created().isBefore(oldest)
        && DataLayout.bucketOf(entry.key()).filter(WorkspaceFiles::expires).isPresent();
  }

  private void sweep(Duration retention) {
    try {
      while (true) {
        deleteExpired();
        Thread.sleep(Collections.min(List.of(retention, LONGEST_BETWEEN_SWEEPS)));
      }
    } catch (InterruptedException _) {
      // The server is closing.
    }
  }

  private void deleteExpired() {
    Instant oldest = allowance.oldest();
    try {
      for (String folder : DataLayout.TOPS) {
        store.list(folder).stream()
            .filter(entry -> expired(entry, oldest))
            .forEach(entry -> store.delete(entry.key()));
      }
    } catch (Failure e) {
      if (!Thread.currentThread().isInterrupted()) {
        System.getLogger("files").log(Level.WARNING, "Old files were not deleted. " + e.message());
      }
    }
  }
}
