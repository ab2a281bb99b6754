package dev.bridle.toolset.workspace;

import dev.bridle.server.Tool;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Names and describes an {@link Operation}. */
@Retention(RetentionPolicy.RUNTIME)
@java.lang.annotation.Target(ElementType.TYPE)
@interface Offered {
  /** The tool's name, or the resource's. */
  String name();

  /** Such as "POST /browser/interact/{action}". Empty if it has no REST twin. */
  String route();

  /** Makes it a resource in place of a tool: a URI, or a template of one. */
  String uri() default "";

  /** Whether the resource's content is what {@link Job#show} was given, and not the result. */
  boolean bytes() default false;

  /** Whether its result comes with a picture: see {@link Job#show}. */
  boolean pictures() default false;

  /** Whether its route also takes a multipart form, whose file is the argument {@code content}. */
  boolean multipart() default false;

  String summary();

  Needs needs() default Needs.PAGE;

  /** Whether it takes {@code url}, and goes there first. */
  boolean visits() default false;

  /** Whether it takes {@code wait_timeout}. */
  boolean waits() default false;

  /** Whether a flow may have it as a step. */
  boolean step() default false;

  /** The longest that it can take, in minutes, apart from its {@code wait_timeout}. */
  int minutes() default 65;

  Tool.Trait[] traits() default {};

  /** What must be there before it runs, from the least up. */
  enum Needs {
    /** A caller that names no workspace counts as {@code global}. */
    NOTHING,
    NAME,
    /** The workspace's turn, and so {@link Job#call}. No browser is opened. */
    TURN,
    /** A browser from open_session. The result then has the page's address and title. */
    PAGE
  }
}
