package dev.bridle.store;

import static dev.bridle.base.ErrorCode.UNSUPPORTED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import dev.bridle.store.Records.Stored;
import dev.bridle.testing.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class RecordsTest extends StoreContract {
  @Test
  void keepsAnyTextUnderAnyKey() {
    for (String key :
        List.of("a", "A", "", "x'); DROP TABLE records;--", "a:b/*?[ %_\r\n", "é😀")) {
      String text = key + "\0\"\\ " + "long ".repeat(50_000);
      assertThat(other.records().get(THING, key, soon())).isEmpty();
      store.records().put(THING, key, value(text), null, soon());

      Stored stored = other.records().get(THING, key, soon()).orElseThrow();
      assertThat(stored).isEqualTo(new Stored(key, 2, stored.revision(), value(text)));
      assertThat(other.records().get(new Format("other", 2), key, soon())).isEmpty();
    }
  }

  @Test
  void deletes() {
    assertThat(store.records().delete(THING, "a", soon())).isFalse();
    store.records().put(THING, "a", value(1), LONG, soon());

    assertThat(other.records().delete(THING, "a", soon())).isTrue();
    assertThat(store.records().get(THING, "a", soon())).isEmpty();
    assertThat(keys("", null, 10)).isEmpty();
  }

  @Test
  void writesOnlyOverTheRevisionThatWasRead() {
    Records records = store.records();
    long first = records.putIf(THING, "a", Records.ABSENT, value(1), null, soon()).orElseThrow();
    assertThat(records.putIf(THING, "a", Records.ABSENT, value(2), null, soon())).isEmpty();
    long second = other.records().putIf(THING, "a", first, value(3), null, soon()).orElseThrow();

    assertThat(records.putIf(THING, "a", first, value(4), null, soon())).isEmpty();
    assertThat(records.putIf(THING, "b", second, value(5), null, soon())).isEmpty();
    assertThat(records.get(THING, "a", soon())).contains(new Stored("a", 2, second, value(3)));
  }

  @Test
  void losesNoUpdateInARace() {
    atOnce(
        6,
        thread -> {
          Records records = either(thread).records();
          for (int done = 0; done < 10; ) {
            var now = records.get(THING, "count", soon());
            int count = now.map(stored -> stored.value().path("is").asInt()).orElse(0);
            long revision = now.map(Stored::revision).orElse(Records.ABSENT);
            done +=
                records.putIf(THING, "count", revision, value(count + 1), null, soon()).isPresent()
                    ? 1
                    : 0;
          }
        });

    assertThat(store.records().get(THING, "count", soon()).map(Stored::value)).contains(value(60));
  }

  @Test
  void expiresUnlessProlongedOrRewritten() {
    Records records = store.records();
    Duration moment = Duration.ofSeconds(1);
    records.put(THING, "prolonged", value(1), moment, soon());
    long revision = records.get(THING, "prolonged", soon()).orElseThrow().revision();
    records.prolong(THING, "prolonged", LONG, soon());
    records.put(THING, "lasting", value(1), moment, soon());
    records.put(THING, "lasting", value(2), null, soon());
    records.put(THING, "brief", value(1), moment, soon());

    Eventually.passes(() -> assertThat(other.records().get(THING, "brief", soon())).isEmpty());
    records.prolong(THING, "brief", LONG, soon());
    assertThat(keys("", null, 2)).containsExactly("lasting", "prolonged");
    assertThat(records.get(THING, "prolonged", soon()).map(Stored::revision)).contains(revision);
    assertThat(records.putIf(THING, "brief", Records.ABSENT, value(2), null, soon())).isPresent();
  }

  @Test
  void listsByPrefixInPages() {
    for (String key : List.of("b/é", "b/2", "a/1", "b/", "b/1", "b0", "B/1", "b/😀", "b/%")) {
      store.records().put(THING, key, value(key), null, soon());
    }

    assertThat(keys("b/", null, 3)).containsExactly("b/", "b/%", "b/1");
    assertThat(keys("b/", "b/1", 9)).containsExactly("b/2", "b/é", "b/😀");
    assertThat(keys("b/", "b/😀", 9)).isEmpty();
    assertThat(keys("b/", "A", 1)).containsExactly("b/");
    assertThat(keys("b/", "a/1", 1)).containsExactly("b/");
    assertThat(keys("b/", "b/", 1)).containsExactly("b/%");
    assertThat(keys("b/%", null, 9)).containsExactly("b/%");
    assertThat(keys("", null, 2)).containsExactly("B/1", "a/1");
  }

  @Test
  void scansAllAndAsksForNoPageAfterAShortOne() {
    List<String> keys = List.of("a", "b", "c", "d");
    keys.forEach(key -> store.records().put(THING, key, value(key), null, soon()));
    var pages = new AtomicInteger();
    Supplier<Deadline> counted =
        () -> {
          pages.incrementAndGet();
          return soon();
        };

    assertThat(other.records().scan(THING, "", 3, counted).map(Stored::key)).isEqualTo(keys);
    assertThat(pages).hasValue(2);
    assertThat(other.records().scan(THING, "", 2, counted).map(Stored::key)).isEqualTo(keys);
  }

  @Test
  void readsAnOlderVersionAndLeavesANewerOneAlone() {
    Format newer = new Format("thing", 3);
    Records records = store.records();
    records.put(THING, "a", value("old"), null, soon());
    assertThat(records.get(newer, "a", soon()).map(Stored::version)).contains(2);
    records.put(newer, "a", value("new"), null, soon());

    assertThat(refusal(UNSUPPORTED, () -> records.get(THING, "a", soon())))
        .contains("version 3", "newer Bridle");
    refusal(UNSUPPORTED, () -> records.put(THING, "a", value("old"), null, soon()));
    refusal(UNSUPPORTED, () -> keys("", null, 1));
    assertThat(records.get(newer, "a", soon()).map(Stored::value)).contains(value("new"));
  }

  private List<String> keys(String prefix, String after, int most) {
    return other.records().list(THING, prefix, after, most, soon()).stream()
        .map(Stored::key)
        .toList();
  }
}
