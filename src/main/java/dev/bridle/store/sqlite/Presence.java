package dev.bridle.store.sqlite;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bridle.base.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * Tells which users of a database are alive. Each locks one byte of {@code store.lock}, which the
 * system frees however the process ends; unlike a process id, that holds between containers too.
 *
 * <p>Closing a file drops all of a process's locks on it, so one JVM opens each file once.
 */
final class Presence implements Closeable {
  private static final class Shared {
    final Path path;
    final FileChannel file;
    int users;

    Shared(Path path) throws IOException {
      this.path = path;
      this.file = FileChannel.open(path, READ, WRITE);
    }
  }

  private static final Map<Path, Shared> OPEN = new HashMap<>();

  private final @Nullable Path directory;
  private final long id = ThreadLocalRandom.current().nextLong(1L << 60);
  private @Nullable Shared shared;
  private @Nullable FileLock lock;

  /** A null directory means memory, where there is nobody else. */
  Presence(@Nullable Path directory) {
    this.directory = directory;
  }

  /** This user's number, which {@link #isAlive} is true of from now on. */
  long id() throws IOException {
    synchronized (OPEN) {
      if (lock == null && directory != null) {
        lock = file(directory).tryLock(id, 1, false);
      }
      return id;
    }
  }

  boolean isAlive(long user) throws IOException {
    if (user == id || directory == null) {
      return true;
    }
    synchronized (OPEN) {
      try (FileLock probe = file(directory).tryLock(user, 1, true)) {
        return probe == null;
      } catch (OverlappingFileLockException _) {
        return true;
      }
    }
  }

  @Override
  public void close() throws IOException {
    synchronized (OPEN) {
      if (lock != null) {
        lock.release();
      }
      if (shared != null && --shared.users == 0) {
        OPEN.remove(shared.path);
        shared.file.close();
      }
    }
  }

  private FileChannel file(Path folder) throws IOException {
    if (shared == null) {
      Path path = PrivateFiles.file(folder.resolve("store.lock")).toRealPath();
      Shared known = OPEN.get(path);
      shared = known != null ? known : new Shared(path);
      shared.users++;
      OPEN.put(path, shared);
    }
    return shared.file;
  }
}
