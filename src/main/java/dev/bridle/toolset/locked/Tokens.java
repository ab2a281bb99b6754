package dev.bridle.toolset.locked;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.server.auth.Credentials;
import dev.bridle.server.auth.Digests;
import dev.bridle.server.auth.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The pairs of {@code BROWSER_MCP_API_KEYS}. A subject may have several tokens, to rotate them. */
final class Tokens implements Credentials {
  private static final int SHORTEST = 32;

  private final Map<String, String> subjectByDigest = new HashMap<>();

  /** No message quotes a pair, not even its first half: that may be a token that ends in "=". */
  Tokens(List<String> pairs) {
    int number = 0;
    for (String pair : pairs) {
      number++;
      String[] parts = pair.split("=", 2);
      require(parts.length == 2, number, "is not SUBJECT=TOKEN");
      String subject = parts[0].strip();
      String token = parts[1].strip();
      require(
          subject.matches("[A-Za-z0-9@._:+/ -]{1,100}"),
          number,
          "needs a subject of 1 to 100 letters, digits, spaces and @._:+/-");
      require(token.length() >= SHORTEST, number, "has a token of under 32 characters");
      require(token.matches("[!-~]+"), number, "has a token with spaces, or not in ASCII");
      String earlier = subjectByDigest.put(Digests.sha256(token), subject);
      require(
          earlier == null || earlier.equals(subject), number, "has the token of another subject");
    }
  }

  @Override
  public Optional<Identity> identify(String token) {
    String digest = Digests.sha256(token);
    String found = null;
    for (Map.Entry<String, String> entry : subjectByDigest.entrySet()) {
      if (Digests.same(digest, entry.getKey())) {
        found = entry.getValue();
      }
    }
    return Optional.ofNullable(found).map(subject -> Identity.from("locked", subject, Grant.ALL));
  }

  @Override
  public boolean exist() {
    return true;
  }

  private static void require(boolean holds, int number, String fault) {
    if (!holds) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "Entry %d of BROWSER_MCP_API_KEYS (locked.api_keys) %s.".formatted(number, fault),
          "Write it like agent=TOKEN, with a token from: openssl rand -hex 32");
    }
  }
}
