package dev.bridle.server.http;

import io.javalin.http.Handler;

/** A route's handler that must know where it is served, which a free port leaves open till then. */
public interface Listening extends Handler {
  /** Before any client's request. The address is good on this machine, and ends with any prefix. */
  void listensAt(String address);
}
