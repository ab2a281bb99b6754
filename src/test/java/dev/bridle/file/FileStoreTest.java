package dev.bridle.file;

import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Failure;
import dev.bridle.file.FileStore.Entry;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.LongConsumer;
import org.junit.jupiter.api.Test;

class FileStoreTest extends FilesContract {
  /** More than one part of an upload to S3. */
  private static final long LARGE = (17L << 20) + 3;

  @Test
  void whatOneServerWritesAnotherFindsListsReadsAndDeletes() throws IOException {
    assertThat(store.add("a/b/one.txt", Content.of(bytes("0123456789")))).isTrue();
    store.add("a/empty", Content.of(new byte[0]));
    store.add("ab/beside", Content.of(bytes("x")));

    Entry entry = other.find("a/b/one.txt").orElseThrow();
    assertThat(entry.size()).isEqualTo(10);
    assertThat(Duration.between(entry.created(), Instant.now()).abs().toMinutes()).isZero();
    assertThat(other.list("a")).map(Entry::key).containsExactlyInAnyOrder("a/b/one.txt", "a/empty");
    assertThat(text("a/b/one.txt", 3, 4)).isEqualTo("3456");
    assertThat(text("a/empty", 0, 0)).isEmpty();
    assertThat(other.find("a/b")).as("a folder is no file").isEmpty();
    assertThat(other.list("nothing")).isEmpty();

    other.delete("a/b/one.txt");
    other.delete("a/b/one.txt");
    assertThat(store.find("a/b/one.txt")).isEmpty();
    refusal(NOT_FOUND, () -> store.open("a/b/one.txt", 0, 1));
  }

  @Test
  void addReplacesNothingAndReplaceDoes() throws IOException {
    store.add("a/x", Content.of(bytes("old")));

    assertThat(other.add("a/x", Content.of(bytes("new")))).isFalse();
    assertThat(text("a/x", 0, 3)).isEqualTo("old");
    other.replace("a/x", Content.of(bytes("new")));
    assertThat(text("a/x", 0, 3)).isEqualTo("new");
  }

  @Test
  void ofManyWhoWantOneKeyOneGetsIt() throws IOException {
    List<Boolean> won =
        atOnce(8, i -> (i % 2 == 0 ? store : other).add("a/x", Content.of(bytes("" + i))));

    assertThat(won).containsOnlyOnce(true);
    assertThat(text("a/x", 0, 1)).isEqualTo("" + won.indexOf(true));
  }

  @Test
  void aLargeFileIsWrittenInPiecesAndNobodySeesItUntilItIsWhole() throws IOException {
    LongConsumer look =
        position -> {
          if (position == LARGE - 1) {
            assertThat(other.list("a")).isEmpty();
          }
        };
    store.add("a/large", new Content(LARGE, (from, length) -> counting(from, length, look), null));

    assertThat(other.find("a/large").orElseThrow().size()).isEqualTo(LARGE);
    long seam = (16L << 20) - 500;
    try (InputStream in = other.open("a/large", seam, 1000)) {
      assertThat(in).hasSameContentAs(counting(seam, 1000, _ -> {}));
    }
  }

  @Test
  void aWriteThatBreaksOffChangesNothing() throws IOException {
    store.add("a/x", Content.of(bytes("old")));

    for (long size : List.of(100L, LARGE)) {
      var broken =
          new Content(
              size,
              (from, length) ->
                  from + length < size
                      ? counting(from, length, _ -> {})
                      : new SequenceInputStream(counting(from, length - 1, _ -> {}), failing()),
              null);
      assertThatThrownBy(() -> store.replace("a/x", broken)).isInstanceOf(Failure.class);
      assertThatThrownBy(() -> store.add("a/y", broken)).isInstanceOf(Failure.class);
    }

    assertThat(other.list("a")).map(Entry::key).containsExactly("a/x");
    assertThat(text("a/x", 0, 3)).isEqualTo("old");
  }

  @Test
  void refusesAKeyThatCouldLeaveItsFolder() {
    for (String key : List.of("../x", "a/../../x", "/x", "a//x", "a\\..\\x", "a/.hidden", "")) {
      assertThatIllegalArgumentException()
          .as(key)
          .isThrownBy(() -> store.add(key, Content.of(new byte[0])));
      assertThatIllegalArgumentException().as(key).isThrownBy(() -> store.find(key));
    }
  }

  @Test
  void writesNothingBesideFilesOfANewerLayout() {
    store.replace(FileStore.FORMAT_KEY, Content.of(bytes("2")));

    assertThat(refusal(UNSUPPORTED, () -> other.add("a/x", Content.of(new byte[0]))))
        .contains("newer Bridle");
    assertThat(other.list("a")).isEmpty();
  }

  private String text(String key, long from, long length) throws IOException {
    try (InputStream in = store.open(key, from, length)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  /** Each byte follows from its position. */
  private static InputStream counting(long from, long length, LongConsumer before) {
    return new InputStream() {
      private long position = from;

      @Override
      public int read() {
        if (position == from + length) {
          return -1;
        }
        before.accept(position);
        return (int) (position++ % 251);
      }

      @Override
      public int read(byte[] into, int offset, int most) {
        int count = (int) Math.min(most, from + length - position);
        for (int i = 0; i < count; i++) {
          into[offset + i] = (byte) read();
        }
        return count == 0 && most > 0 ? -1 : count;
      }
    };
  }

  private static InputStream failing() throws IOException {
    InputStream closed = InputStream.nullInputStream();
    closed.close();
    return closed;
  }
}
