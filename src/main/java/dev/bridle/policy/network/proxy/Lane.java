package dev.bridle.policy.network.proxy;

import dev.bridle.origin.Origin;
import dev.bridle.policy.network.Setbacks;

/** One browser's way through the proxy: its rules, its connections and what it did not reach. */
public final class Lane {
  private final Dialer dialer;
  private final Setbacks setbacks;
  private final Sockets sockets = new Sockets();

  public Lane(Dialer dialer, Setbacks setbacks) {
    this.dialer = dialer;
    this.setbacks = setbacks;
  }

  Dialer.Line dial(Origin origin, boolean raw) throws Stopped {
    Dialer.Line line = dialer.dial(origin, raw);
    setbacks.noteReached(origin);
    return line;
  }

  Setbacks setbacks() {
    return setbacks;
  }

  Sockets sockets() {
    return sockets;
  }
}
