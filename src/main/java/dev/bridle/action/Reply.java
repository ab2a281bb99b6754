package dev.bridle.action;

import dev.bridle.base.Image;
import dev.bridle.text.Prose;
import org.jspecify.annotations.Nullable;

/**
 * What an action has to say, before it is cut to a budget.
 *
 * @param head what was done
 * @param body what there is to see; the workspace's news goes before it
 */
public record Reply<R extends Record>(
    R result, String head, Prose body, Body kind, @Nullable Image image) {
  /** Whether a body is still worth reading after later steps of a batch. */
  public enum Body {
    /** It is what the caller asked for. */
    ANSWER,
    /** Changes to a page, which a later new page outdates. */
    CHANGES,
    NEW_PAGE
  }

  public static <R extends Record> Reply<R> of(R result, String head) {
    return of(result, head, new Prose());
  }

  public static <R extends Record> Reply<R> of(R result, String head, Prose body) {
    return new Reply<>(result, head, body, Body.ANSWER, null);
  }

  /** The same words, with other facts. */
  public <S extends Record> Reply<S> withResult(S other) {
    return new Reply<>(other, head, body, kind, image);
  }
}
