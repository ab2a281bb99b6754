package dev.bridle.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DeadlineTest {
  @Test
  void waitsThatRanOutLeaveNothingOnWhatTheyWaitedFor() {
    var cancellation = new Cancellation();
    var never = new CompletableFuture<>();

    for (int i = 0; i < 100; i++) {
      assertThat(Deadline.in(Duration.ZERO, cancellation).finishes(never)).isFalse();
    }

    assertThat(never.getNumberOfDependents()).isZero();
    assertThat(cancellation.signal().getNumberOfDependents()).isZero();
  }
}
