package dev.bridle.workspace.recording;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.PrivateFiles;
import dev.bridle.browser.Size;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.text.Texts;
import dev.bridle.workspace.view.Picture;
import dev.bridle.workspace.view.Screen;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A video that Bridle makes itself, on a thread of its own, from start to filing. */
final class Film {
  private static final String SCRATCH = "recording";
  private static final Duration FRAME = Duration.ofSeconds(1).dividedBy(Ffmpeg.FRAMES_A_SECOND);

  /** A still page's picture is sent again this often, so that a crash loses no more. */
  private static final long REPEAT_MILLIS = 1000;

  /** The last picture stays long enough to be seen. */
  private static final long HOLD_MILLIS = 400;

  /** A finished video that its maker has not filed in this time has no maker. */
  private static final Duration ORPHANED_AFTER = Duration.ofSeconds(30);

  private final WorkspaceFiles files;
  private final Path video;
  private final Path log;
  private final Instant opened = Instant.now();
  private final Ffmpeg ffmpeg;
  private final CompletableFuture<Boolean> stopped = new CompletableFuture<>();
  private final CompletableFuture<String> outcome = new CompletableFuture<>();
  private volatile @Nullable Picture last;
  private final Screen.Watch watch;

  Film(Path program, Size viewport, @Nullable Long mostBytes, Screen screen, WorkspaceFiles files)
      throws IOException {
    this.files = files;
    Path folder = PrivateFiles.folder(files.scratch(SCRATCH));
    this.video = Files.createTempFile(folder, opened.getEpochSecond() + "-", ".mp4");
    this.log = logOf(video);
    this.ffmpeg = new Ffmpeg(program, viewport, mostBytes, video, log);
    this.watch = screen.watch();
    // A write to a pipe would pin a virtual thread's carrier.
    Thread.ofPlatform().daemon().name("recording").start(this::run);
  }

  /** Files the videos that ffmpeg finished after the process that began them had died. */
  static void rescue(WorkspaceFiles files) {
    Path folder = files.scratch(SCRATCH);
    if (!Files.isDirectory(folder)) {
      return;
    }
    try (Stream<Path> listed = Files.list(folder)) {
      for (Path left : listed.toList()) {
        String name = String.valueOf(left.getFileName());
        if (name.matches("[0-9]{1,12}-[0-9]+\\.mp4")
            && Files.getLastModifiedTime(left)
                .toInstant()
                .isBefore(Instant.now().minus(ORPHANED_AFTER))
            && Videos.isIndexed(left)) {
          Instant then = Instant.ofEpochSecond(Long.parseLong(name.split("-", -1)[0]));
          files.take(WorkspaceFiles.Section.RECORDINGS, Videos.name(then, left), left);
          Files.deleteIfExists(logOf(left));
        }
      }
    } catch (IOException | Failure e) {
      warn("An earlier video of " + files.workspace() + " is still in " + folder + ". " + e);
    }
  }

  /** What to tell the caller, if it has ended, asked to or not. */
  Optional<String> outcome() {
    return Optional.ofNullable(outcome.getNow(null));
  }

  /** Takes the picture that the video will end on, while the browser is still there. */
  void noteLast() {
    last = watch.next(Picture.NONE, Deadline.in(Duration.ZERO)).orElse(null);
  }

  /** Ends it, and gives what to tell the caller. */
  String stop(Deadline deadline) {
    stopped.complete(true);
    return deadline.finishes(outcome)
        ? outcome.join()
        : "The video is still being written, and will be in "
            + WorkspaceFiles.Section.RECORDINGS.uri()
            + ".";
  }

  private void run() {
    boolean whole = false;
    try (watch) {
      feed();
      whole = true;
    } catch (IOException _) {
      // ffmpeg has ended. Its log and its file tell why.
    }
    ffmpeg.finish();
    outcome.complete(file(whole));
  }

  private void feed() throws IOException {
    Picture shown = null;
    long start = 0;
    long sentAt = 0;
    while (!Deadline.in(FRAME).finishes(stopped)) {
      long seen = shown == null ? Picture.NONE : shown.tag();
      Picture next = watch.next(seen, Deadline.in(Duration.ZERO)).orElse(null);
      if (shown == null) {
        start = System.nanoTime();
      }
      long now = millisSince(start);
      shown = next != null ? next : shown;
      if (shown != null && (next != null || now - sentAt >= REPEAT_MILLIS)) {
        ffmpeg.add(shown.jpeg(), now);
        sentAt = now;
      }
    }
    long end = shown == null ? 0 : millisSince(start) + 1;
    Picture closing = Optional.ofNullable(last).orElse(shown);
    if (closing != null) {
      ffmpeg.add(closing.jpeg(), end);
      ffmpeg.add(closing.jpeg(), end + HOLD_MILLIS);
    }
  }

  private String file(boolean whole) {
    try {
      List<String> complaints = Files.readAllLines(log, ISO_8859_1);
      Files.delete(log);
      if (!Videos.isIndexed(video)) {
        Files.delete(video);
        return warn(
            "No video was made."
                + (complaints.isEmpty()
                    ? ""
                    : " ffmpeg said: " + Texts.shorten(complaints.getLast(), 300)));
      }
      StoredFile stored =
          files.take(WorkspaceFiles.Section.RECORDINGS, Videos.name(opened, video), video);
      return "Recorded %s (%s).%s"
          .formatted(
              stored.uri(),
              Texts.count(stored.bytes(), "byte"),
              whole ? "" : " It ends early: it neared files.max_size, or ffmpeg was stopped.");
    } catch (IOException e) {
      return warn("The video could not be kept: " + e.getMessage());
    } catch (Failure e) {
      return warn("The video could not be kept; the next browser tries again. " + e.message());
    }
  }

  private static Path logOf(Path video) {
    return video.resolveSibling(video.getFileName() + ".log");
  }

  private static long millisSince(long nanos) {
    return Duration.ofNanos(System.nanoTime() - nanos).toMillis();
  }

  private static String warn(String text) {
    System.getLogger("recording").log(Level.WARNING, text);
    return text;
  }
}
