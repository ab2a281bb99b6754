package dev.bridle.origin;

import java.util.Optional;

/** An origin that someone wrote down as just that: a scheme, a host and perhaps a port. */
public final class BareOrigin {
  private BareOrigin() {}

  /** Empty if the text has a path, a pattern or a user, or lacks the scheme. */
  public static Optional<Origin> parse(String text) {
    return text.strip().matches("(?i)https?://[^/\\\\?#@*,\\s]+/?")
        ? Origin.of(text.strip())
        : Optional.empty();
  }
}
