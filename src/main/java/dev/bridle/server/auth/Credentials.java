package dev.bridle.server.auth;

import java.util.Optional;

/** Tokens that each stand for a subject. */
public interface Credentials {
  Credentials NONE =
      new Credentials() {
        @Override
        public Optional<Identity> identify(String token) {
          return Optional.empty();
        }

        @Override
        public boolean exist() {
          return false;
        }
      };

  /**
   * Empty for a token that is none of this source's business.
   *
   * @throws dev.bridle.server.Refusal for one that is, but admits nobody
   */
  Optional<Identity> identify(String token);

  /** As {@link #identify}, for a token that may stand for the owner in the console. */
  default Optional<Identity> identifyAdmin(String token) {
    return Optional.empty();
  }

  /** Whether there are any, in which case the server admits nobody without credentials. */
  boolean exist();
}
