package dev.bridle.file;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagingTest {
  @TempDir Path data;

  @Test
  void aNewServerRemovesWhatADeadOneStagedAndNothingElse() throws IOException {
    Path theirs = Files.createDirectories(data.resolve(".uploads")).resolve("a1-b2/workspaces/a");
    try (Cabinet running = cabinet();
        FileChannel lock = FileChannel.open(data.resolve(".uploads/a1-b2.lock"), CREATE, WRITE)) {
      Path ours = running.of(Caller.OWNER, "a").stage("cv.txt", new byte[] {1});
      try (var _ = lock.lock()) {
        Files.createDirectories(theirs);
        new Staging(data).sweep();
        assertThat(theirs).exists();
      }
      try (Cabinet _ = cabinet()) {
        Eventually.passes(() -> assertThat(data.resolve(".uploads/a1-b2.lock")).doesNotExist());
      }
      assertThat(theirs).doesNotExist();
      assertThat(ours).hasBinaryContent(new byte[] {1});
    }
    assertThat(data.resolve(".uploads")).isEmptyDirectory();
  }

  private Cabinet cabinet() {
    return new Cabinet(new DirectoryStore(data), data, Allowance.ANY);
  }
}
