package dev.bridle.config;

import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import java.util.List;
import java.util.Optional;

/** What pages may reach. */
public final class NetworkKeys {
  static final Section SECTION = new Section();

  private static final String ORIGINS =
      "origins such as https://example.com, http://localhost:3000-3009 or *.example.com,"
          + " separated by commas";

  /** An empty list is more likely a slip, such as an unset shell variable, than a wish. */
  public static final Setting<List<String>> ALLOW_ORIGINS =
      SECTION.declare(
          "policy.allow_origins",
          "allow_origins",
          origins("one or more " + ORIGINS, 1),
          null,
          "The only origins that pages may reach.");

  public static final Setting<List<String>> BLOCK_ORIGINS =
      SECTION.declare(
          "policy.block_origins",
          "block_origins",
          origins(ORIGINS, 0),
          List.of(),
          "Origins that pages may not reach, even if they are allowed.");

  public static final Setting<Boolean> BLOCK_PRIVATE =
      SECTION.declare(
          "policy.block_private",
          "block_private",
          Types.SWITCH,
          false,
          "Keep pages from loopback, private, link-local and other addresses that are not public.");

  public static final Setting<Origin> ADVERTISE_URL =
      SECTION.declare(
          "proxy.advertise_url",
          new Type<>(
              Type.Kind.PLAIN,
              "URL",
              "http://host:port",
              List.of(),
              (text, _) ->
                  Optional.of(text)
                      .filter(url -> url.matches("(?i)http://[^/@?#]+:0*[1-9][0-9]*/?"))
                      .flatMap(Origin::of),
              origin -> "http://" + origin.authority()),
          null,
          "Where a Grid's browsers reach the proxy that enforces network rules.");

  public static final Setting<String> PROXY_HOST =
      SECTION.declare(
          "proxy.host",
          Types.HOST,
          null,
          "The address on which that proxy listens. Without it, the one that host gives.");

  public static final Setting<Integer> PROXY_PORT =
      SECTION.declare(
          "proxy.port",
          Types.integer(1, 65_535),
          null,
          "The port on which that proxy listens. Without it, the one in proxy.advertise_url.");

  private NetworkKeys() {}

  private static Type<List<String>> origins(String allowed, int least) {
    return new Type<>(
        Type.Kind.LIST,
        "A,B",
        allowed,
        List.of(),
        (text, _) ->
            Optional.of(OriginPattern.parseAll(OriginPattern.split(text)))
                .filter(patterns -> patterns.size() >= least)
                .map(patterns -> patterns.stream().map(OriginPattern::toString).toList()),
        list -> String.join(",", list));
  }
}
