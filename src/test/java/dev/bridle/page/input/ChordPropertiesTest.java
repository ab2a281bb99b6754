package dev.bridle.page.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.InputStep;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.CharRange;

class ChordPropertiesTest {
  @Example
  void readsWhatPeopleWrite() {
    assertThat(Chord.parse("ctrl + shift + tab"))
        .isEqualTo(new Chord(List.of("Control", "Shift"), "Tab"));
    assertThat(Chord.parse("Control+A")).isEqualTo(new Chord(List.of("Control"), "a"));
    assertThat(Chord.parse("cmd++")).isEqualTo(new Chord(List.of("Meta"), "+"));
    assertThat(Chord.parse("Alt+Digit1")).isEqualTo(new Chord(List.of("Alt"), "1"));
  }

  @Property(seed = "1", tries = 300)
  void oneCharacterIsItsOwnKey(@ForAll @CharRange(from = ' ', to = '\u3100') char character) {
    assertThat(Chord.parse(String.valueOf(character)))
        .isEqualTo(Chord.of(String.valueOf(character)));
  }

  @Property(seed = "2", tries = 300)
  void aChordIsReadBackFromItsName(@ForAll("chords") Chord chord) {
    assertThat(Chord.parse(chord.toString())).isEqualTo(chord);
  }

  @Property(seed = "3", tries = 300)
  void everyKeyComesUpAgainInReverseOrder(@ForAll("chords") Chord chord) {
    Deque<String> held = new ArrayDeque<>();
    for (InputStep step : chord.steps()) {
      if (step instanceof InputStep.KeyDown(String key)) {
        held.push(key);
      } else {
        assertThat(step).isEqualTo(new InputStep.KeyUp(held.pop()));
      }
    }
    assertThat(held).isEmpty();
  }

  @Property(seed = "4", tries = 1000)
  void anyTextIsAChordOrAnInvalidArgument(@ForAll("scraps") String text) {
    try {
      assertThat(Chord.parse(text).key()).isNotEmpty();
    } catch (Failure e) {
      assertThat(e.code()).isEqualTo(ErrorCode.INVALID_ARGUMENT);
    }
  }

  @Provide
  Arbitrary<Chord> chords() {
    return Combinators.combine(
            Arbitraries.of("Alt", "Control", "Meta", "Shift").list().uniqueElements().ofMaxSize(4),
            Arbitraries.of("a", "1", "+", "-", " ", "é", "Enter", "ArrowLeft", "F12"))
        .as(Chord::new);
  }

  @Provide
  Arbitrary<String> scraps() {
    return Arbitraries.of("+", " ", "ctrl", "Shift", "a", "\n", "🚀", "-", "up")
        .list()
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }
}
