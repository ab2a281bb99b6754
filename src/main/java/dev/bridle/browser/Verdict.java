package dev.bridle.browser;

import java.util.Map;

/** What becomes of a {@link HeldRequest}. */
public sealed interface Verdict {
  /** It is sent as it is. */
  record Proceed() implements Verdict {}

  /** It fails as if the network had. */
  record Fail() implements Verdict {}

  /** It gets this answer, and is not sent. */
  @SuppressWarnings("ArrayRecordComponent") // Answers are never compared.
  record Fulfil(int status, Map<String, String> headers, byte[] body) implements Verdict {}
}
