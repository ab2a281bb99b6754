package dev.bridle.browser;

/**
 * A cookie.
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
    String sameSite) {}
