package dev.bridle.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** How a context presents itself to pages, and how it reaches them. */
public record ContextOptions(Screen screen, Persona persona, Network network) {
  /**
   * The display.
   *
   * @param scale device pixels to a CSS pixel
   * @param mobile whether the page's viewport tag counts, as on a phone
   */
  public record Screen(Size viewport, double scale, boolean mobile, boolean touch) {}

  /**
   * Null leaves the browser's own value.
   *
   * @param colorScheme light or dark
   * @param permissions granted to every origin, named as in the Permissions API
   */
  public record Persona(
      @Nullable String userAgent,
      @Nullable String locale,
      @Nullable String timeZone,
      @Nullable String colorScheme,
      @Nullable Position position,
      Set<String> permissions) {
    public static final Persona USUAL = new Persona(null, null, null, null, null, Set.of());

    /** The locale and then its bare language, as a browser's own list has them. */
    public List<String> languages() {
      if (locale == null) {
        return List.of();
      }
      int dash = locale.indexOf('-');
      return dash < 0 ? List.of(locale) : List.of(locale, locale.substring(0, dash));
    }
  }

  /** In degrees, and metres. */
  public record Position(double latitude, double longitude, double accuracy) {}

  /**
   * How requests are made.
   *
   * @param headers go with every request
   * @param login answers a server's HTTP challenge
   */
  public record Network(
      Map<String, String> headers,
      @Nullable Login login,
      @Nullable Proxy proxy,
      boolean ignoreCertificateErrors,
      boolean blockImages,
      boolean blockMedia) {
    public static final Network USUAL = new Network(Map.of(), null, null, false, false, false);

    public Network withProxy(@Nullable Proxy other) {
      return new Network(headers, login, other, ignoreCertificateErrors, blockImages, blockMedia);
    }

    /** A header's value may be a token. */
    @Override
    public String toString() {
      return "headers %s, login %s, proxy %s".formatted(headers.keySet(), login, proxy);
    }
  }

  /** {@code origin}, if given, is the only one that gets the password. */
  public record Login(String user, String password, @Nullable String origin) {
    @Override
    public String toString() {
      return user;
    }
  }

  /**
   * Carries every request, those to loopback too, except to the hosts in {@code bypass}.
   *
   * @param server such as {@code http://host:3128} or {@code socks5://host:1080}
   * @param sealed whether the browser must have no other way out, such as WebRTC. A source that
   *     cannot promise it refuses to open the context
   */
  public record Proxy(String server, @Nullable Login login, List<String> bypass, boolean sealed) {
    /** Nothing can listen on port 0. */
    private static final String DEAD_END = "http://127.0.0.1:0";

    /** Leads nowhere, so that only these origins, each {@code scheme://host:port}, are reached. */
    public static Proxy deadEndExcept(List<String> origins) {
      return new Proxy(DEAD_END, null, origins, true);
    }

    public boolean isDeadEnd() {
      return server.equals(DEAD_END);
    }
  }

  /** Nothing unusual but a size. */
  public static ContextOptions of(Size viewport) {
    return new ContextOptions(new Screen(viewport, 1, false, false), Persona.USUAL, Network.USUAL);
  }

  public Size viewport() {
    return screen.viewport();
  }

  public ContextOptions withNetwork(Network other) {
    return new ContextOptions(screen, persona, other);
  }

  /** Whether the browser must have no way out but the proxy. */
  public boolean isSealed() {
    return network.proxy() != null && network.proxy().sealed();
  }

  /** The same for two contexts only if they have the same ways out. Empty unless it is sealed. */
  public String confinement() {
    Proxy proxy = network.proxy();
    return proxy == null || !proxy.sealed()
        ? ""
        : UUID.nameUUIDFromBytes((proxy.server() + proxy.bypass()).getBytes(UTF_8)).toString();
  }

  /** Whether a context made with these options cannot be changed to have the others. */
  public boolean needsNewContext(ContextOptions other) {
    return !Objects.equals(network.proxy(), other.network.proxy())
        // A browser goes on sending a password that has worked.
        || (network.login() != null && !network.login().equals(other.network.login()))
        || network.ignoreCertificateErrors() != other.network.ignoreCertificateErrors();
  }
}
