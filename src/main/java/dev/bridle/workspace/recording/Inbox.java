package dev.bridle.workspace.recording;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Keys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder in which a Grid's videos arrive. One thread uses it. */
final class Inbox {
  /** File systems that do not tell of what another machine, or a container's host, writes. */
  private static final Pattern REMOTE =
      Pattern.compile("(?i).*(nfs|cifs|smb|fuse|9p|ceph|gluster|lustre|afs|gpfs|virtiofs|vbox).*");

  private static final Set<String> UNFINISHED = Set.of("partial", "part");

  /** A file as it was at one look. {@code name} is its path under the inbox. */
  record Item(Path path, String name, long size, FileTime modified) {}

  private final Path folder;
  private volatile @Nullable WatchService events;

  private Inbox(Path folder) {
    this.folder = folder;
  }

  /** Makes the folder if need be. Fails unless files can be made and deleted there. */
  static Inbox of(Settings settings) {
    Path folder =
        settings
            .find(RecordingKeys.DIR)
            .orElseGet(() -> settings.get(Keys.DATA_DIR).resolve("recordings"));
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
      Files.delete(Files.createTempFile(folder, ".", ".partial"));
      return new Inbox(folder.toRealPath());
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "recording.enabled is set, but the inbox " + folder + " cannot be written to.",
          "Let both this server's user and the Grid's write there, or set recording.dir.");
    }
  }

  static boolean isRemote(String fileSystem) {
    return REMOTE.matcher(fileSystem).matches();
  }

  /**
   * Has {@code arrival} run whenever a file appears, unless the setting {@code watch} says poll.
   */
  void listen(String watch, Runnable arrival) {
    try {
      if (watch.equals("events")
          || (watch.equals("auto") && !isRemote(Files.getFileStore(folder).type()))) {
        WatchService service = folder.getFileSystem().newWatchService();
        events = service;
        Thread.startVirtualThread(() -> relay(service, arrival));
      }
    } catch (IOException e) {
      fallBack(e);
    }
  }

  boolean hasEvents() {
    return events != null;
  }

  /** Every file that is not still being copied. Links are not followed. */
  List<Item> items() throws IOException {
    List<Item> items = new ArrayList<>();
    Files.walkFileTree(
        folder,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path inner, BasicFileAttributes attributes) {
            register(inner);
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes found) {
            if (found.isRegularFile() && !UNFINISHED.contains(Videos.extension(file))) {
              String name = folder.relativize(file).toString();
              items.add(new Item(file, name, found.size(), found.lastModifiedTime()));
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
    return items;
  }

  /** Deletes a file, and the folder that was made for its session if that is then empty. */
  void remove(Item item, String session) throws IOException {
    Files.deleteIfExists(item.path());
    Path parent = item.path().getParent();
    if (parent != null && String.valueOf(parent.getFileName()).contains(session)) {
      try {
        Files.delete(parent);
      } catch (IOException _) {
        // What else is in there is not ours.
      }
    }
  }

  void close() {
    WatchService service = events;
    events = null;
    try {
      if (service != null) {
        service.close();
      }
    } catch (IOException _) {
      // Nobody listens any more.
    }
  }

  private void register(Path inner) {
    WatchService service = events;
    try {
      if (service != null) {
        inner.register(service, StandardWatchEventKinds.ENTRY_CREATE);
      }
    } catch (IOException | ClosedWatchServiceException e) {
      if (Files.isDirectory(inner) && hasEvents()) {
        fallBack(e);
      }
    }
  }

  private void fallBack(Exception cause) {
    System.getLogger("recording")
        .log(Level.WARNING, "The inbox cannot be watched, and is polled: " + cause);
    close();
  }

  private static void relay(WatchService service, Runnable arrival) {
    try {
      while (true) {
        WatchKey key = service.take();
        key.pollEvents();
        key.reset();
        arrival.run();
      }
    } catch (InterruptedException | ClosedWatchServiceException _) {
      // The inbox was closed.
    }
  }
}
