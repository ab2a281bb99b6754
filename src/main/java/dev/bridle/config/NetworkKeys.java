package dev.bridle.config;

/** What pages may reach. */
public final class NetworkKeys {
  static final Section SECTION = new Section();

  static {
    SECTION.declare(
        "policy.allow_origins",
        "allow_origins",
        Types.unavailable("origin allowlist"),
        null,
        "The only origins that pages may reach.");
  }

  private NetworkKeys() {}
}
