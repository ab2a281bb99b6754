package dev.bridle.cli.daemon;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bridle.base.Deadline;
import dev.bridle.base.PrivateFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * A server's claim on its data directory.
 *
 * <p>Two bytes of {@code server.lock} are locked, and the system frees both however the process
 * ends. OWNER is held from before the server listens until its browsers are closed. LISTENING is
 * held only while {@code server.json} is true, so a file left by a killed server misleads nobody.
 * The owner must never open the lock file a second time: closing that would free its locks.
 */
public final class Registration implements Closeable {
  private static final String FILE = "server.lock";
  private static final int OWNER = 0;
  private static final int LISTENING = 1;
  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final Duration POLL = Duration.ofMillis(20);

  private final Path directory;
  private final FileChannel locks;

  private Registration(Path directory, FileChannel locks) {
    this.directory = directory;
    this.locks = locks;
  }

  /** Empty if another server has the directory. Waits for one that is starting or stopping. */
  public static Optional<Registration> claim(Path directory) throws IOException {
    DataDirectory.prepare(directory);
    FileChannel locks =
        FileChannel.open(
            directory.resolve(FILE), Set.of(CREATE, READ, WRITE), PrivateFiles.ownerOnly());
    Deadline deadline = Deadline.in(PATIENCE);
    while (locks.tryLock(OWNER, 1, false) == null) {
      if (isHeld(locks, LISTENING) || deadline.isOver()) {
        locks.close();
        return Optional.empty();
      }
      deadline.pause(POLL);
    }
    return Optional.of(new Registration(directory, locks));
  }

  /** Waits for the owner to be gone, and tells whether it went. */
  public static boolean awaitRelease(Path directory) throws IOException {
    Deadline deadline = Deadline.in(PATIENCE);
    while (isHeld(directory, OWNER)) {
      if (deadline.isOver()) {
        return false;
      }
      deadline.pause(POLL);
    }
    return true;
  }

  /** The server that is listening now, if any. */
  static Optional<ServerRecord> find(Path directory) throws IOException {
    return isHeld(directory, LISTENING) ? ServerRecord.read(directory) : Optional.empty();
  }

  /** Invites commands until the result is closed, which must come before the port closes. */
  public Closeable announce(ServerRecord server) throws IOException {
    server.write(directory);
    FileLock listening = locks.lock(LISTENING, 1, false);
    return () -> {
      listening.release();
      ServerRecord.delete(directory);
    };
  }

  @Override
  public void close() throws IOException {
    locks.close();
  }

  private static boolean isHeld(Path directory, int position) throws IOException {
    Path file = directory.resolve(FILE);
    if (!Files.exists(file)) {
      return false;
    }
    try (FileChannel locks = FileChannel.open(file, READ)) {
      return isHeld(locks, position);
    }
  }

  private static boolean isHeld(FileChannel locks, int position) throws IOException {
    try (FileLock probe = locks.tryLock(position, 1, true)) {
      return probe == null;
    }
  }
}
