package dev.bridle.server.http;

import java.util.List;

/** The routes that a server has, for tests in other packages. */
public final class AllRoutes {
  private AllRoutes() {}

  public static List<Route> of(Offer offer) {
    return new Routes(offer.toolset(), offer.options(), new Gate(offer.options()), () -> {}).all();
  }
}
