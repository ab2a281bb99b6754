package dev.bridle.workspace.recording;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.cli.Filing;
import dev.bridle.config.FileKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.store.Store;
import dev.bridle.store.sqlite.SqliteStore;
import dev.bridle.testing.Video;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The inbox's rules that take minutes, on a clock that the test moves. */
class DeliveriesTest {
  private static final String SESSION = "5f3a9c";
  private static byte[] whole;
  private static byte[] cutOff;

  @TempDir Path data;
  private final List<String> warnings = new ArrayList<>();
  private final Store store = SqliteStore.inMemory();
  private Instant now = Instant.parse("2026-03-04T23:59:30Z");
  private Settings settings;
  private WorkspaceFiles files;
  private Deliveries deliveries;

  @BeforeAll
  static void film(@TempDir Path folder) throws IOException {
    whole = Video.asFromANode(folder.resolve("whole"));
    cutOff = Arrays.copyOf(whole, whole.length - 20);
  }

  @BeforeEach
  void awaitAVideo() {
    settings = Settings.defaults().with(Keys.DATA_DIR, data);
    files = Filing.cabinet(settings).of(Caller.OWNER, "shop");
    restart();
    deliveries.await(SESSION, files);
    deliveries.readNotes();
  }

  @AfterEach
  void close() {
    store.close();
  }

  @Test
  void aCompleteVideoIsFiledOnceItHasSettledUnderItsOpeningTime() throws IOException {
    Path file = arrive("node-1/" + SESSION + "/video.mp4", cutOff);
    assertThat(after(0)).isEmpty();
    assertThat(after(8)).isEmpty();
    Files.write(file, whole);
    assertThat(after(8)).isEmpty();
    assertThat(after(9)).isEmpty();

    assertThat(after(1)).containsExactly("rec-20260304-2359.mp4");
    assertThat(files.list().getFirst().path()).hasBinaryContent(whole);
    assertThat(file.getParent()).doesNotExist();
    deliveries.noteRunning(Set.of());
    after(600);
    assertThat(deliveries.readNotes()).isFalse();
    assertThat(warnings).isEmpty();
  }

  @Test
  void aVideoThatWasCutOffIsFiledAMinuteAfterItsLastChangeIfTheBrowserIsGone() throws IOException {
    settings = settings.with(RecordingKeys.WAIT, Duration.ofSeconds(30));
    restart();
    arrive("shop_" + SESSION + ".mp4", cutOff);
    after(0);
    assertThat(after(3600)).isEmpty();

    deliveries.noteRunning(Set.of("another"));
    restart();
    after(0);
    assertThat(after(59)).isEmpty();
    assertThat(after(1)).hasSize(1);
  }

  @Test
  void whatIsNotItsVideoIsLeftAloneAndTheWaitEndsInAWarning() throws IOException {
    List<Path> others =
        List.of(
            arrive(SESSION + ".mp4.partial", whole),
            arrive(SESSION + ".mp4.part", whole),
            arrive("someone-else.mp4", whole),
            arrive(SESSION + "/ffmpeg.log", "frame=1".getBytes(UTF_8)));
    Path outside = Files.write(data.resolve("outside.mp4"), whole);
    Files.createSymbolicLink(data.resolve("recordings/" + SESSION + ".mp4"), outside);
    after(86_400);
    deliveries.noteRunning(Set.of());
    after(300);
    restart();
    after(299);
    assertThat(warnings).isEmpty();

    assertThat(after(1)).isEmpty();
    assertThat(warnings).singleElement().asString().contains("shop", SESSION, "recording.wait");
    assertThat(deliveries.readNotes()).isFalse();
    assertThat(others).allMatch(Files::exists);
  }

  @Test
  void aSessionThatTheGridListsAgainHasNotEnded() throws IOException {
    deliveries.noteRunning(Set.of());
    deliveries.noteRunning(Set.of(SESSION));
    after(86_400);
    assertThat(deliveries.readNotes()).isTrue();
  }

  @Test
  void twoServersFileAVideoOnce() throws IOException {
    Deliveries first = deliveries;
    restart();
    Path file = arrive(SESSION + ".mp4", whole);
    first.sweep();
    after(0);
    assertThat(after(10)).hasSize(1);
    // As if it could not be deleted.
    Files.write(file, whole);
    deliveries = first;
    after(0);
    assertThat(after(10)).hasSize(1);
  }

  @Test
  void aVideoThatTheQuotaRefusesStaysInTheInboxUntilThereIsRoom() throws IOException {
    settings = settings.with(FileKeys.QUOTA, whole.length + 10L);
    restart();
    StoredFile inTheWay = files.put(WorkspaceFiles.Section.FILES, "old", new byte[100]);
    Path file = arrive(SESSION + ".mp4", whole);
    after(0);
    after(10);
    assertThat(after(10)).isEmpty();
    assertThat(file).exists();
    assertThat(warnings).singleElement().asString().contains("files.quota");

    files.delete(inTheWay);
    assertThat(after(60)).hasSize(1);
  }

  @Test
  void anInboxThatCannotBeWrittenIsRefusedAndNetworkFileSystemsArePolled() throws IOException {
    Path file = Files.createFile(data.resolve("a-file"));
    assertThatThrownBy(() -> Inbox.of(settings.with(RecordingKeys.DIR, file)))
        .hasMessageContainingAll(file.toString(), "recording.dir");
    assertThat(List.of("nfs4", "cifs", "fuse.rclone", "9p")).allMatch(Inbox::isRemote);
    assertThat(List.of("ext4", "overlay", "apfs", "tmpfs")).noneMatch(Inbox::isRemote);
  }

  private void restart() {
    deliveries =
        new Deliveries(
            settings,
            Inbox.of(settings),
            Filing.cabinet(settings),
            store,
            () -> now,
            warnings::add);
    deliveries.readNotes();
  }

  private Path arrive(String name, byte[] content) throws IOException {
    Path file = data.resolve("recordings").resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, content);
  }

  /** The workspace's recordings, after a look so much later. */
  private List<String> after(int seconds) throws IOException {
    now = now.plusSeconds(seconds);
    deliveries.sweep();
    return files.list(WorkspaceFiles.Section.RECORDINGS).stream().map(StoredFile::name).toList();
  }
}
