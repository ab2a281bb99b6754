package dev.bridle.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.cli.Filing;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.testing.TestS3;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The base of tests that every store of files must pass. {@code other} is a second server's. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"directory", "s3"})
abstract class FilesContract {
  @Parameter String kind;
  @TempDir Path data;
  FileStore store;
  FileStore other;

  @BeforeEach
  final void open() {
    Settings settings = Settings.defaults().with(Keys.DATA_DIR, data);
    settings = kind.equals("s3") ? TestS3.shared().in(settings) : settings;
    store = Filing.store(settings);
    other = Filing.store(settings);
  }

  @AfterEach
  final void close() {
    store.close();
    other.close();
  }

  static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  static String refusal(ErrorCode code, Runnable use) {
    Failure failure = catchThrowableOfType(Failure.class, use::run);
    assertThat(failure).as("a failure").isNotNull();
    assertThat(failure.code()).as(failure.text()).isEqualTo(code);
    return failure.message();
  }

  static <T> List<T> atOnce(int threads, IntFunction<T> work) {
    List<CompletableFuture<T>> running =
        IntStream.range(0, threads)
            .mapToObj(
                i -> CompletableFuture.supplyAsync(() -> work.apply(i), Thread::startVirtualThread))
            .toList();
    return running.stream().map(CompletableFuture::join).toList();
  }
}
