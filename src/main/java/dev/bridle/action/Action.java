package dev.bridle.action;

import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.time.Duration;
import java.util.List;

/**
 * One thing that a caller can ask for. Its tool, route, command and reference page are all derived
 * from its {@link ActionSpec} and its two records.
 *
 * @param <I> the arguments
 * @param <R> the facts that a program gets beside the text
 */
public interface Action<I extends Record, R extends Record> {
  Reply<R> run(I input, Call call);

  /** What this one step can do, where that depends on its arguments. */
  default ActionSpec.Effect effect(I input, ActionSpec.Effect declared) {
    return declared;
  }

  /** Those of its unlisted arguments that {@code tools/list} shows with these settings. */
  default List<String> alsoListed(Settings settings) {
    return List.of();
  }

  /** The time that a call has if it names none. */
  default Duration timeout(I input, Settings settings, Catalogue catalogue) {
    return settings.get(Keys.TIMEOUT);
  }

  /** An action that may first wait for a hand-back. The person needs the turn meanwhile. */
  interface AwaitsPerson<I extends Record> {
    boolean waits(I input);
  }
}
