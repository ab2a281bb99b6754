package dev.bridle.workspace.network;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.origin.Origin;
import dev.bridle.policy.network.NetworkPolicy;
import java.util.List;

/**
 * Rules for a browser that cannot reach our proxy: it goes straight to the origins that are
 * allowed, and sends all else to a dead end.
 */
final class DirectOnly {
  private DirectOnly() {}

  /** Fails for rules that cannot be enforced in this way. */
  static Proxy proxyFor(NetworkPolicy policy, boolean hasUpstream) {
    if (hasUpstream) {
      throw cannot("network rules together with an upstream proxy");
    }
    List<Origin> origins =
        policy
            .enumerate()
            .orElseThrow(() ->
                cannot(
                    "rules without an allow_origins of exact origins, such as https://example.com"
                        + " (at most %d, counting each port)"
                            .formatted(NetworkPolicy.MOST_ENUMERATED)));
    if (policy.judgesAddresses()
        && origins.stream().anyMatch(origin -> origin.host().address() == null)) {
      throw cannot("block_private, or an address in block_origins, for hosts that have names");
    }
    return Proxy.deadEndExcept(
        origins.stream().map(origin -> origin.scheme() + "://" + origin.authority()).toList());
  }

  private static Failure cannot(String what) {
    return new Failure(
        ErrorCode.BLOCKED,
        "No browser opens, since a Grid's cannot by itself enforce " + what + ".",
        "Set proxy.advertise_url to where the Grid's nodes can reach Bridle's proxy.");
  }
}
