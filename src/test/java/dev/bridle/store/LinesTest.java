package dev.bridle.store;

import static dev.bridle.base.ErrorCode.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.testing.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LinesTest extends StoreContract {
  @Test
  void keepsTheOrderOfArrival() {
    assertThat(store.lines().join("a", "z", LONG, soon())).isZero();
    assertThat(other.lines().join("a", "y", LONG, soon())).isOne();
    assertThat(store.lines().join("a", "x", LONG, soon())).isEqualTo(2);
    assertThat(store.lines().join("a", "z", LONG, soon())).isZero();
    assertThat(store.lines().join("b", "x", LONG, soon())).isZero();

    store.lines().leave("a", "z", soon());
    assertThat(store.lines().join("a", "z", LONG, soon())).isEqualTo(2);
    assertThat(store.lines().renew("a", "x", LONG, soon())).hasValue(1);
    assertThat(other.lines().renew("a", "y", LONG, soon())).hasValue(0);
  }

  @Test
  void aPlaceThatIsNotRenewedLapsesForGood() {
    store.lines().join("a", "silent", BRIEF, soon());

    try (Lease next = Lease.request(other.lines(), "a", LONG, soon())) {
      next.await(soon(), "the lease");
      assertThat(store.lines().renew("a", "silent", LONG, soon())).isEmpty();
      assertThat(next.tryHold(soon())).isTrue();
    }
  }

  @Test
  void leasesAreHeldOneAtATimeAndInOrder() {
    List<Lease> leases = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      leases.add(Lease.request(either(i).lines(), "a", LONG, soon()));
    }
    List<Integer> order = new CopyOnWriteArrayList<>();

    atOnce(
        leases.size(),
        i -> {
          try (Lease lease = leases.get(i)) {
            lease.await(soon(), "the lease");
            assertThat(leases).filteredOn(Lease::isHeld).containsExactly(lease);
            order.add(i);
          }
        });

    assertThat(order).isEqualTo(IntStream.range(0, 8).boxed().toList());
  }

  @Test
  void aLeaseOutlastsItsTimeWhileItsHolderLives() {
    try (Lease held = Lease.request(store.lines(), "a", Duration.ofSeconds(1), soon());
        Lease waiting = Lease.request(other.lines(), "a", LONG, soon())) {
      Deadline longer = Deadline.in(Duration.ofMillis(1300));

      assertThat(refusal(TIMEOUT, () -> waiting.await(longer, "another server")))
          .contains("waiting for another server");
      assertThat(held.isOver()).isFalse();
    }
  }

  @Test
  void aHolderThatIsCutOffKnowsThatItsLeaseIsOver() {
    try (Lease held = Lease.request(store.lines(), "a", Duration.ofMillis(300), soon())) {
      store.close();

      Eventually.passes(() -> assertThat(held.isOver()).isTrue());
      assertThat(held.isHeld()).isFalse();
    }
  }
}
