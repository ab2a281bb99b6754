package dev.bridle.browser;

import dev.bridle.browser.ContextOptions.Login;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.SequencedSet;

/** Which login, if any, a driver gives when a server or a proxy asks for one. */
public final class Challenges {
  private static final int REMEMBERED = 1000;

  private final SequencedSet<String> answered = new LinkedHashSet<>();

  /** Empty to give up. A request that asks twice has had a wrong password, and gets no other. */
  public synchronized Optional<Login> answer(
      ContextOptions.Network network, String request, String url, boolean fromProxy) {
    ContextOptions.Proxy proxy = network.proxy();
    Login login = !fromProxy ? network.login() : proxy != null ? proxy.login() : null;
    if (login == null
        || (!fromProxy && login.origin() != null && !url.startsWith(login.origin() + "/"))
        || !answered.add(fromProxy + " " + request)) {
      return Optional.empty();
    }
    if (answered.size() > REMEMBERED) {
      answered.removeFirst();
    }
    return Optional.of(login);
  }
}
