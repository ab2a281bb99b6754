package dev.bridle.managed;

import dev.bridle.base.Failure;

/** A session had its seat, but its key, the server or the Grid had no room for another browser. */
public final class NoRoom extends Failure {
  private static final long serialVersionUID = 1L;

  NoRoom(Failure limit) {
    super(limit.code(), limit.message(), "", limit);
  }
}
