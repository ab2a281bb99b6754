package dev.bridle.store;

import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.store.Logs.Entry;
import dev.bridle.store.Logs.Retention;
import dev.bridle.testing.Eventually;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class LogsTest extends StoreContract {
  private static final Retention ALL = new Retention(1000, LONG);

  @Test
  void pagesInBothDirections() {
    assertThat(after(0, 9)).isEmpty();
    for (int i = 1; i <= 5; i++) {
      assertThat(store.logs().append(THING, "a", value(i), ALL, soon())).isEqualTo(i);
    }
    store.logs().append(THING, "b", value("elsewhere"), ALL, soon());

    assertThat(other.logs().after(THING, "a", 1, 1, soon()))
        .containsExactly(new Entry(2, 2, value(2)));
    assertThat(after(0, 2)).containsExactly(1L, 2L);
    assertThat(after(3, 9)).containsExactly(4L, 5L);
    assertThat(after(5, 9)).isEmpty();
    assertThat(after(0, 0)).isEmpty();
    assertThat(before(Long.MAX_VALUE, 2)).containsExactly(5L, 4L);
    assertThat(before(3, 9)).containsExactly(2L, 1L);
    assertThat(before(1, 9)).isEmpty();
  }

  @Test
  void numbersWithoutGapsInARace() {
    atOnce(
        6,
        thread -> {
          for (int i = 0; i < 10; i++) {
            either(thread).logs().append(THING, "a", value(thread), ALL, soon());
          }
        });

    assertThat(after(0, 99)).isEqualTo(LongStream.rangeClosed(1, 60).boxed().toList());
  }

  @Test
  void keepsTheNewestEntries() {
    for (int i = 1; i <= 5; i++) {
      store.logs().append(THING, "a", value(i), new Retention(2, LONG), soon());
    }

    assertThat(after(0, 9)).containsExactly(4L, 5L);
  }

  @Test
  void startsAnewOnceExpiredOrDeleted() {
    store.logs().append(THING, "a", value(1), ALL, soon());
    store.logs().append(THING, "a", value(2), new Retention(9, BRIEF), soon());
    Eventually.passes(() -> assertThat(after(0, 9)).isEmpty());
    assertThat(store.logs().append(THING, "a", value(3), ALL, soon())).isOne();
    assertThat(after(0, 9)).hasSize(1);

    other.logs().delete(THING, "a", soon());
    assertThat(after(0, 9)).isEmpty();
    assertThat(store.logs().append(THING, "a", value(4), ALL, soon())).isOne();
  }

  @Test
  void refusesToReadANewerEntry() {
    store.logs().append(new Format("thing", 3), "a", value(1), ALL, soon());

    refusal(UNSUPPORTED, () -> after(0, 9));
  }

  private List<Long> after(long number, int most) {
    return other.logs().after(THING, "a", number, most, soon()).stream()
        .map(Entry::number)
        .toList();
  }

  private List<Long> before(long number, int most) {
    return other.logs().before(THING, "a", number, most, soon()).stream()
        .map(Entry::number)
        .toList();
  }
}
