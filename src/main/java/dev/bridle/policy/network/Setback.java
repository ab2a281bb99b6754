package dev.bridle.policy.network;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.origin.Origin;

/**
 * Why an origin was not reached.
 *
 * @param blocked whether a rule refused it; otherwise it was allowed, and the network failed
 * @param why a clause about the origin, such as "it refused the connection"
 */
public record Setback(Origin origin, boolean blocked, String why) {
  /** As a request's line in the logs has it. */
  public String mark() {
    return blocked ? "blocked: " + why : why;
  }

  public Failure toFailure() {
    return blocked
        ? new Failure(
            ErrorCode.BLOCKED,
            "The network policy blocks %s: %s.".formatted(origin, why),
            "Do without it, or ask whoever set that rule.")
        : new Failure(
            ErrorCode.NAVIGATION_FAILED,
            "Could not reach %s: %s.".formatted(origin, why),
            "Check the address, and that its server is running.");
  }
}
