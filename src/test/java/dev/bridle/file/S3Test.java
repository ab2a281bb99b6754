package dev.bridle.file;

import static dev.bridle.file.FilesContract.bytes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.cli.Filing;
import dev.bridle.config.FileKeys;
import dev.bridle.config.Settings;
import dev.bridle.testing.Relay;
import dev.bridle.testing.TestS3;
import java.io.IOException;
import java.net.URI;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is peculiar to S3: its client sends a request again when the answer is lost. */
class S3Test {
  @ParameterizedTest
  @CsvSource({"0, the-content", "17000000, <CompleteMultipartUpload"})
  void aFileWhoseAnswerWasLostCountsAsAdded(int padding, String lastRequest) throws IOException {
    Settings settings = TestS3.shared().in(Settings.defaults());
    var lost = new AtomicBoolean();
    try (var relay = new Relay(settings.get(FileKeys.S3_ENDPOINT).getPort());
        FileStore store =
            Filing.store(
                settings.with(
                    FileKeys.S3_ENDPOINT, URI.create("http://127.0.0.1:" + relay.port())))) {
      relay.loseAnswerTo(lastRequest, () -> lost.set(true));

      assertThat(store.add("a/x", Content.of(bytes("the-content" + " ".repeat(padding))))).isTrue();
      assertThat(lost).isTrue();
      assertThat(store.add("a/x", Content.of(bytes("the-content")))).isFalse();
      try (var in = store.open("a/x", 0, 11)) {
        assertThat(in).hasContent("the-content");
      }
    }
  }
}
