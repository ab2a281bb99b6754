package dev.bridle.browser.driver;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/** A navigation that the browser gave up. */
public final class LoadFailure {
  private LoadFailure() {}

  /** {@code error} is the browser's own name for what went wrong. */
  public static Failure of(String url, String error) {
    return new Failure(
        ErrorCode.NAVIGATION_FAILED, "Could not load %s: %s.".formatted(url, error), advice(error));
  }

  private static String advice(String error) {
    if (error.matches("net::ERR_CERT_.*|.*(_CERT|_CERTIFICATE|_ISSUER|_CERT_DOMAIN)\\)?")) {
      return "Its certificate is not trusted. For a test site, set the option ignore_certificate_errors.";
    }
    if (error.matches("net::ERR_(PROXY|SOCKS)_.*")) {
      return "Check the option proxy, and that the proxy is running.";
    }
    return "Check the address, and that its server is running.";
  }
}
