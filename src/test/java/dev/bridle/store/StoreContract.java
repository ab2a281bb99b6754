package dev.bridle.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.cli.Stores;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.testing.TestRedis;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The base of tests that every store must pass. {@code other} is a second server's view of it. */
@ParameterizedClass(name = "{0}")
@ValueSource(strings = {"sqlite", "memory", "redis"})
abstract class StoreContract {
  static final Format THING = new Format("thing", 2);
  static final Duration BRIEF = Duration.ofMillis(50);
  static final Duration LONG = Duration.ofHours(1);

  @Parameter String kind;
  Store store;
  Store other;

  @BeforeEach
  final void open(@TempDir Path data) {
    Settings settings = Settings.defaults().with(Keys.DATA_DIR, data).with(StoreKeys.STORE, kind);
    settings = kind.equals("redis") ? TestRedis.shared().in(settings) : settings;
    store = Stores.of(settings);
    other = kind.equals("memory") ? store : Stores.of(settings);
  }

  @AfterEach
  final void close() {
    store.close();
    other.close();
  }

  static Deadline soon() {
    return Deadline.in(Duration.ofSeconds(30));
  }

  static JsonNode value(Object content) {
    return Json.object().put("is", content.toString());
  }

  static String refusal(ErrorCode code, Runnable use) {
    Failure failure = catchThrowableOfType(Failure.class, use::run);
    assertThat(failure).as("a failure").isNotNull();
    assertThat(failure.code()).as(failure.text()).isEqualTo(code);
    return failure.message();
  }

  static void atOnce(int threads, IntConsumer work) {
    List<CompletableFuture<Void>> running =
        IntStream.range(0, threads)
            .mapToObj(
                i -> CompletableFuture.runAsync(() -> work.accept(i), Thread::startVirtualThread))
            .toList();
    running.forEach(CompletableFuture::join);
  }

  Store either(int number) {
    return number % 2 == 0 ? store : other;
  }
}
