package dev.bridle.workspace.recording;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.Size;
import dev.bridle.config.FileKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.view.Screen;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sees to it that a workspace's browser is recorded for its whole life, if its options say so. */
public final class Recorder implements BrowserHook {
  private static final Duration TIME_FOR_LAST_PICTURE = Duration.ofSeconds(2);
  private static final Duration TIME_TO_FILE = Duration.ofSeconds(4);

  private final Settings settings;
  private final @Nullable Collector collector;
  private final Screen screen;
  private final WorkspaceFiles files;
  private final Consumer<String> news;

  /** The viewport of the browser that is being opened, if that is to be recorded. */
  private @Nullable Size wanted;

  private @Nullable String trouble;
  private volatile @Nullable Film film;
  private volatile @Nullable Collector awaiting;

  /** {@code collector} is null unless a Grid's videos are collected. */
  public Recorder(
      Settings settings,
      @Nullable Collector collector,
      Screen screen,
      WorkspaceFiles files,
      Consumer<String> news) {
    this.settings = settings;
    this.collector = collector;
    this.screen = screen;
    this.files = files;
    this.news = news;
  }

  /** Why no browser can be recorded, if none can. */
  public Optional<Failure> obstacle() {
    if (!settings.find(RecordingKeys.ENABLED).orElse(!isOnGrid())) {
      return Optional.of(disabled());
    }
    if (isOnGrid() || program().isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        new Failure(
            ErrorCode.UNSUPPORTED,
            "Recording needs ffmpeg, which was not found.",
            "Install it, or name it in recording.ffmpeg."));
  }

  public void requirePossible() {
    obstacle()
        .ifPresent(failure -> {
          throw failure;
        });
  }

  public static Failure disabled() {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "Recording is disabled on this server.",
        "Leave record out, or have its operator set recording.enabled.");
  }

  /** Whether the browser that this process is connected to is being recorded. Needs no turn. */
  public boolean isRecording() {
    Film running = film;
    return awaiting != null || (running != null && running.outcome().isEmpty());
  }

  /** Why the present browser is not recorded, though that was asked for. */
  public Optional<String> trouble() {
    return Optional.ofNullable(trouble);
  }

  @Override
  public BrowserOptions beforeOpen(BrowserOptions options, Deadline deadline) {
    wanted = options.video() == null ? null : options.viewport();
    return wanted == null
        ? options
        : options.withVideo(obstacle().isEmpty() ? files.workspace() : null);
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    trouble = null;
    if (!isOnGrid()) {
      Thread.startVirtualThread(() -> Film.rescue(files));
    }
    if (wanted == null) {
      return;
    }
    try {
      start(tabs, wanted, resumed);
    } catch (Failure | IOException e) {
      trouble = e.getMessage();
      news.accept("This browser is not being recorded. " + trouble);
    }
  }

  @Override
  public void afterCall(Tabs tabs) {
    Optional.ofNullable(film)
        .flatMap(Film::outcome)
        .ifPresent(early -> {
          film = null;
          news.accept("The recording has stopped. " + early);
        });
  }

  @Override
  public void beforeClose(Tabs tabs, Deadline deadline) {
    Film running = film;
    if (running != null) {
      screen.refresh(deadline.atMost(TIME_FOR_LAST_PICTURE));
      running.noteLast();
    }
  }

  @Override
  public void afterClose() {
    Film running = film;
    film = null;
    if (running != null) {
      news.accept(running.stop(Deadline.in(TIME_TO_FILE)));
    }
    Optional.ofNullable(awaiting).ifPresent(Collector::expectAnEnd);
    awaiting = null;
  }

  private void start(Tabs tabs, Size viewport, boolean resumed) throws IOException {
    requirePossible();
    if (collector == null) {
      Long most = settings.find(FileKeys.MAX_SIZE).orElse(null);
      film = new Film(program().orElseThrow(), viewport, most, screen, files);
      return;
    }
    if (!resumed) {
      collector.await(tabs.context().hostedAs().orElseThrow(), files);
      if (!tabs.context().isHeaded()) {
        news.accept(
            "The Grid's node could not show a window, so a video of its screen will be empty.");
      }
    }
    awaiting = collector;
  }

  private boolean isOnGrid() {
    return settings.find(GridKeys.URL).isPresent();
  }

  private Optional<Path> program() {
    return Ffmpeg.find(settings, System.getenv());
  }
}
