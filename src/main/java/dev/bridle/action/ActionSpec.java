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

  /**
   * Whether {@link Action#effect} finds some of its steps harmless, though {@link #effect} is not.
   */
  boolean varies() default false;

  /** Whether it only runs other steps, each of which policy judges and counts by itself. */
  boolean nests() default false;

  /** The arguments that a command line takes without their flags. */
  String[] positional() default {};

  /**
   * Whether long replies are the rule, so that {@code cursor} and {@code max_tokens} are listed.
   */
  boolean paged() default false;

  /** Whether it is left out of {@code tools/list} unless asked for. */
  boolean optIn() default false;

  /** What an action can do to the page and to what is behind it, from the least up. */
  enum Effect {
    READS,
    /** Changes what is shown, but submits nothing. */
    MOVES,
    /** May submit, send or delete. */
    ACTS,
    /** Puts the caller's own code into a page, where it can do and read anything. */
    SCRIPTS
  }
}
