package dev.bridle.action.shape;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes an argument or a result. An argument is required unless it is nullable or has a
 * default.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Doc {
  /** For the reference pages, OpenAPI and {@code --help}. */
  String value();

  /** The few words that a model needs beyond the name, if any. Every one costs in every prompt. */
  String hint() default "";

  /** The default, as a caller would write it. */
  String fallback() default "";

  long min() default Long.MIN_VALUE;

  long max() default Long.MAX_VALUE;

  /** Clients send "" for what they mean to leave out, so it counts as absent unless this is set. */
  boolean keepsEmpty() default false;

  /** Whether {@code tools/list} shows it. Scripts and the reference pages have every argument. */
  boolean listed() default true;
}
