package dev.bridle.policy.network.proxy;

import dev.bridle.origin.Origin;
import dev.bridle.policy.network.Setback;
import java.io.IOException;

/** A request goes no further, for a reason that the caller can be told. */
final class Stopped extends IOException {
  private static final long serialVersionUID = 1L;

  private final transient Setback setback;

  Stopped(Setback setback) {
    super(setback.why());
    this.setback = setback;
  }

  /** No rule is the cause. */
  Stopped(Origin origin, String why) {
    this(new Setback(origin, false, why));
  }

  Setback setback() {
    return setback;
  }
}
