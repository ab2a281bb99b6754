package dev.bridle.browser;

import org.jspecify.annotations.Nullable;

/**
 * A cookie. Adding one that has expired removes its namesake.
 *
 * @param domain starts with a dot if subdomains get the cookie too
 * @param expires in seconds since 1970, or negative for the session
 * @param sameSite Strict, Lax, None or empty
 */
public record Cookie(
    String name,
    String value,
    String domain,
    String path,
    double expires,
    boolean httpOnly,
    boolean secure,
    String sameSite,
    @Nullable Partition partition) {

  /**
   * Where alone a partitioned cookie counts.
   *
   * @param site the top page's, such as {@code https://example.com}
   * @param crossSite whether it was set in or below a frame of another site
   */
  public record Partition(String site, boolean crossSite) {}

  /** One that is not partitioned. */
  public Cookie(
      String name,
      String value,
      String domain,
      String path,
      double expires,
      boolean httpOnly,
      boolean secure,
      String sameSite) {
    this(name, value, domain, path, expires, httpOnly, secure, sameSite, null);
  }

  @Override
  public String toString() {
    return name + " of " + domain;
  }
}
