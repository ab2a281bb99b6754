package dev.bridle.server.http;

import io.javalin.http.Handler;
import io.javalin.http.HandlerType;

/** One method of one path, and who may use it. */
public record Route(
    HandlerType method, String path, Audience audience, Handler handler, ErrorForm errors) {
  public Route(HandlerType method, String path, Audience audience, Handler handler) {
    this(method, path, audience, handler, ErrorForm.USUAL);
  }

  /** From the widest to the narrowest. */
  public enum Audience {
    /** Needs no credentials. */
    PUBLIC,
    /** Any subject, which gets only what is its own. */
    CALLERS,
    /** The holder of the token, or the command line. */
    OWNER,
    COMMAND_LINE
  }
}
