package dev.bridle.file;

import static dev.bridle.file.WorkspaceFiles.Section.DOWNLOADS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceFilesTest {
  @TempDir private Path data;

  @Test
  void aTakenNameGetsANumber() {
    WorkspaceFiles files = files(Caller.OWNER, "a");
    StoredFile first = files.put(DOWNLOADS, "../report.csv", new byte[] {1});
    StoredFile second = files.put(DOWNLOADS, "../report.csv", new byte[] {2});

    assertThat(second.uri()).isEqualTo("workspace://files/downloads/_report (1).csv");
    assertThat(files.read(files.find(first.uri()))).containsExactly(1);
    assertThat(files.read(files.find(second.uri()))).containsExactly(2);
  }

  @Test
  void noOtherWorkspaceOrSubjectSeesAFile() {
    String uri = files(Caller.OWNER, "a").put(DOWNLOADS, "x", new byte[0]).uri();

    assertThat(files("../tenant", "a").list()).isEmpty();
    assertThatThrownBy(() -> files(Caller.OWNER, "b").find(uri))
        .hasMessageContaining("has no file");
    assertThatThrownBy(() -> files(Caller.OWNER, "b").find("workspace://files/../../a/downloads/x"))
        .hasMessageContaining("has no file");
  }

  @Test
  void leavesANewerLayoutAlone() throws IOException {
    Files.writeString(data.resolve("files-format"), "2");

    assertThatThrownBy(() -> files(Caller.OWNER, "a").put(DOWNLOADS, "x", new byte[0]))
        .hasMessageContaining("newer Bridle");
  }

  private WorkspaceFiles files(String subject, String workspace) {
    return new Cabinet(new DirectoryStore(data), data, Allowance.ANY).of(subject, workspace);
  }
}
