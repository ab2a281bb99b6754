package dev.bridle.file;

import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.file.WorkspaceFiles.Section.DOWNLOADS;
import static dev.bridle.file.WorkspaceFiles.Section.FILES;
import static dev.bridle.file.WorkspaceFiles.Section.RECORDINGS;
import static dev.bridle.file.WorkspaceFiles.Section.SCREENSHOTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkspaceFilesTest extends FilesContract {
  @Test
  void aTakenNameGetsANumber() {
    WorkspaceFiles files = files(Caller.OWNER, "a");
    StoredFile first = files.put(DOWNLOADS, "../report.csv", new byte[] {1});
    StoredFile second = files.put(DOWNLOADS, "../report.csv", new byte[] {2});

    assertThat(second.uri()).isEqualTo("workspace://files/downloads/_report (1).csv");
    assertThat(files.read(files.find(first.uri()))).containsExactly(1);
    assertThat(files.read(files.find(second.uri()))).containsExactly(2);
    assertThat(files.put(FILES, "screenshots", new byte[0]).name()).isEqualTo("screenshots (1)");
  }

  @Test
  void serversThatWantOneNameAtOnceLoseNoFile() {
    WorkspaceFiles here = files(Caller.OWNER, "a");
    WorkspaceFiles there = new Cabinet(other, data, Allowance.ANY).of(Caller.OWNER, "a");

    atOnce(6, i -> (i % 2 == 0 ? here : there).put(FILES, "x.bin", new byte[] {(byte) i}));

    assertThat(here.list(FILES))
        .map(file -> (int) here.read(file)[0])
        .containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
  }

  @Test
  void aHostileNameStaysInItsFolderAndCanBeFoundAgain() {
    WorkspaceFiles files = files(Caller.OWNER, "a");
    List<String> names =
        List.of(
            "../../../escape",
            "/absolute",
            "..\\..\\escape",
            "..",
            ".hidden",
            "a\0b\r\nc",
            "%2e%2e%2fx",
            "100% a+b & c#d=e;f'.txt",
            "résumé 日本 😀.pdf",
            "x".repeat(5000) + ".txt",
            "日".repeat(300),
            " ");

    for (String name : names) {
      StoredFile file = files.put(DOWNLOADS, name, bytes(name));
      assertThat(files.read(files.find(file.uri()))).isEqualTo(bytes(name));
      assertThat(files.find(file.encodedUri()).name()).isEqualTo(file.name());
      assertThat(files.list(DOWNLOADS)).map(StoredFile::name).contains(file.name());
    }

    assertThat(store.list("workspaces"))
        .hasSameSizeAs(names)
        .allMatch(entry -> entry.key().matches("workspaces/a/downloads/[^./][^/]*"));
  }

  @Test
  void noOtherWorkspaceOrSubjectSeesAFile() {
    String uri = files(Caller.OWNER, "a").put(DOWNLOADS, "x", new byte[0]).uri();

    assertThat(files("../tenant", "a").list()).isEmpty();
    for (String wanted :
        List.of(
            uri,
            "workspace://files/../../a/downloads/x",
            "workspace://files/downloads/..%2F..%2Fa%2Fdownloads%2Fx")) {
      refusal(NOT_FOUND, () -> files(Caller.OWNER, "b").find(wanted));
    }
  }

  @Test
  void keepingMovesAScreenshotOrARecordingAndReplacesNothing() {
    WorkspaceFiles files = files(Caller.OWNER, "a");

    StoredFile first = files.keep(files.put(SCREENSHOTS, "x.bin", bytes("picture")));
    StoredFile second = files.keep(files.put(RECORDINGS, "x.bin", bytes("video")));

    assertThat(files.list()).map(StoredFile::name).containsExactlyInAnyOrder("x.bin", "x (1).bin");
    assertThat(files.read(first)).isEqualTo(bytes("picture"));
    assertThat(files.read(second)).isEqualTo(bytes("video"));
    assertThat(files.keep(first)).isEqualTo(first);
  }

  @Test
  void keepingCopiesADownloadOverItsNamesake() {
    WorkspaceFiles files = files(Caller.OWNER, "a");
    files.put(FILES, "x.csv", bytes("old"));

    StoredFile kept = files.keep(files.put(DOWNLOADS, "x.csv", bytes("newer")));

    assertThat(files.read(kept)).isEqualTo(bytes("newer"));
    assertThat(files.list())
        .map(StoredFile::uri)
        .containsExactly("workspace://files/x.csv", "workspace://files/downloads/x.csv");
    assertThat(files.clear(DOWNLOADS)).hasSize(1);
    assertThat(files.list()).map(StoredFile::uri).containsExactly(kept.uri());
  }

  @Test
  void aFileThatIsTakenMovesInOrElseStays() throws IOException {
    WorkspaceFiles files = limited(new Allowance(4L, null, null, null)).of(Caller.OWNER, "a");
    Path small = Files.writeString(data.resolve("small"), "1234");
    Path large = Files.writeString(data.resolve("large"), "12345");

    assertThat(files.read(files.take(DOWNLOADS, "x", small))).isEqualTo(bytes("1234"));
    assertThat(refusal(LIMIT_EXCEEDED, () -> files.take(DOWNLOADS, "y", large)))
        .contains("5 bytes", "files.max_size");
    assertThat(small).doesNotExist();
    assertThat(large).exists();
  }

  @Test
  void quotasCountEverySectionAndDeletingMakesRoom() {
    Cabinet cabinet = limited(new Allowance(null, 10L, 15L, null));
    WorkspaceFiles a = cabinet.of("key", "a");
    WorkspaceFiles b = cabinet.of("key", "b");
    StoredFile picture = a.put(SCREENSHOTS, "x", new byte[6]);
    StoredFile download = a.put(DOWNLOADS, "y", new byte[4]);

    assertThat(refusal(LIMIT_EXCEEDED, () -> a.put(FILES, "z", new byte[1])))
        .contains("10 of the 10 that files.quota allows");
    assertThat(refusal(LIMIT_EXCEEDED, () -> a.keep(download))).contains("files.quota");
    assertThat(refusal(LIMIT_EXCEEDED, () -> b.put(FILES, "z", new byte[6])))
        .contains("files.caller_quota");
    cabinet.of("another key", "a").put(FILES, "z", new byte[10]);

    a.delete(a.keep(picture));
    assertThat(b.put(FILES, "z", new byte[6]).bytes()).isEqualTo(6);
  }

  @Test
  void writersAtOnceDoNotPassAQuotaTogether() {
    WorkspaceFiles files = limited(new Allowance(null, 10L, null, null)).of(Caller.OWNER, "a");

    atOnce(
        6,
        i -> {
          try {
            return files.put(FILES, "f" + i, new byte[4]);
          } catch (Failure refused) {
            return refused;
          }
        });

    assertThat(files.list()).hasSize(2);
  }

  @Test
  void allButKeptFilesExpire() {
    for (String subject : List.of(Caller.OWNER, "key")) {
      for (Section section : Section.values()) {
        files(subject, "a").put(section, "x", new byte[1]);
      }
    }
    store.add("workspaces/a/flows/f.yaml", Content.of(new byte[1]));

    try (var cabinet =
        new Cabinet(other, data, new Allowance(null, null, null, Duration.ofMillis(300)))) {
      Eventually.passes(() -> {
        assertThat(store.list("workspaces"))
            .map(FileStore.Entry::key)
            .containsExactlyInAnyOrder("workspaces/a/files/x", "workspaces/a/flows/f.yaml");
        assertThat(store.list("tenants")).hasSize(1);
      });
      assertThat(cabinet.of("key", "a").list()).map(StoredFile::bucket).containsExactly("files");
    }
  }

  private WorkspaceFiles files(String subject, String workspace) {
    return limited(Allowance.ANY).of(subject, workspace);
  }

  private Cabinet limited(Allowance allowance) {
    return new Cabinet(store, data, allowance);
  }
}
