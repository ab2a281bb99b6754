package dev.bridle.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bridle.base.PrivateFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where one server keeps the copies that its browsers upload. It holds a lock beside that folder,
 * which goes with its process, so the next server to start knows what a killed one has left.
 */
final class Staging {
  private static final String LOCK = ".lock";

  /** Servers that share a data directory may share a process id too, each in its container. */
  private static final String PROCESS = random() + "-";

  private final Path all;
  private final String name = PROCESS + random();
  private @Nullable FileChannel lock;

  Staging(Path dataDirectory) {
    this.all = dataDirectory.resolve(".uploads");
  }

  /** Makes the folder of a workspace, which is named by its key in the store of files. */
  synchronized Path prepare(String workspace) throws IOException {
    if (lock == null) {
      lock = FileChannel.open(PrivateFiles.folder(all).resolve(name + LOCK), CREATE, WRITE);
      try {
        lock.tryLock();
      } catch (IOException _) {
        // This file system has no locks, so no sweep gets one either.
      }
    }
    return PrivateFiles.folder(of(workspace));
  }

  Path of(String workspace) {
    return all.resolve(name).resolve(workspace);
  }

  /** Removes what dead processes have left. */
  void sweep() {
    try (Stream<Path> paths = Files.list(all)) {
      paths
          .map(path -> String.valueOf(path.getFileName()))
          // To close a file would drop the lock that this process has on it.
          .filter(file -> file.matches("[0-9a-f]+-[0-9a-f]+") && !file.startsWith(PROCESS))
          .forEach(this::removeIfFree);
    } catch (IOException | UncheckedIOException _) {
      // Nothing was ever staged.
    }
  }

  synchronized void close() {
    try (FileChannel held = lock) {
      lock = null;
      if (held != null) {
        remove(name);
      }
    } catch (IOException _) {
      // The next server sweeps it.
    }
  }

  private void removeIfFree(String other) {
    try (FileChannel channel = FileChannel.open(all.resolve(other + LOCK), WRITE)) {
      if (channel.tryLock() != null) {
        remove(other);
      }
    } catch (IOException | OverlappingFileLockException _) {
      // Another is sweeping too, or the next start will.
    }
  }

  private void remove(String owner) throws IOException {
    Folders.delete(all.resolve(owner));
    Files.deleteIfExists(all.resolve(owner + LOCK));
  }

  private static String random() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
