package dev.bridle.action;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names and describes an {@link Action}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ActionSpec {
  String name();

  /** What a model reads in every prompt: clear, and no longer than it must be. */
  String summary();

  Effect effect();

  /** The arguments that a command line takes without their flags. */
  String[] positional() default {};

  /**
   * Whether long replies are the rule, so that {@code cursor} and {@code max_tokens} are listed.
   */
  boolean paged() default false;

  /** Whether it is left out of {@code tools/list} unless asked for. */
  boolean optIn() default false;

  /** What an action can do to the page and to what is behind it. */
  enum Effect {
    READS,
    /** Changes what is shown, but submits nothing. */
    MOVES,
    /** May submit, send or delete. */
    ACTS
  }
}
