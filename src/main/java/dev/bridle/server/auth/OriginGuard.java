package dev.bridle.server.auth;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps web pages from driving the server.
 *
 * <p>A page reaches another origin only with an {@code Origin} header that gives it away. It can
 * pose as the same origin only by pointing a name of its own at this machine, which shows in {@code
 * Host}. An IP address cannot be pointed anywhere, so every address is admitted.
 */
public final class OriginGuard {
  private final List<Authority> allowed = new ArrayList<>();

  /** Each allowed host is a name, a name and port, or an origin such as http://bridle:8000. */
  public OriginGuard(String boundHost, List<String> allowedHosts) {
    allowed.add(new Authority("localhost", ""));
    Authority.parse(boundHost).ifPresent(allowed::add);
    for (String entry : allowedHosts) {
      allowed.add(
          Authority.parse(entry.replaceFirst("(?i)^https?://", "").replaceFirst("/$", ""))
              .orElseThrow(() -> notAHost(entry)));
    }
  }

  /**
   * Takes the values of {@code Host} and {@code Origin}.
   *
   * @throws Refusal with status 403
   */
  public void check(@Nullable String host, @Nullable String origin) {
    Authority target = Authority.parse(host == null ? "" : host).orElse(null);
    if (target == null || !(target.isAddress() || allowed.stream().anyMatch(target::matches))) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "This server does not answer to the host " + Faults.quote(host == null ? "" : host) + ".",
          "Use localhost or an IP address, or add the name to allowed_hosts.");
    }
    if (origin != null && !isOwn(origin, target)) {
      throw new Refusal(
          403,
          ErrorCode.BLOCKED,
          "A web page at " + Faults.quote(origin) + " may not use this server.",
          "Call it from a program, which sends no Origin header.");
    }
  }

  /**
   * A proxy in front may have ended the TLS, so https will do. But https://localhost is more likely
   * a neighbour on port 443 than a proxy, and nothing tells the two apart.
   */
  private static boolean isOwn(String origin, Authority target) {
    boolean mayBeProxied =
        !target.port.isEmpty() || !(target.isAddress() || target.name.equals("localhost"));
    String[] parts = origin.split("://", 2);
    return parts.length == 2
        && (parts[0].equals("http") || (parts[0].equals("https") && mayBeProxied))
        && Authority.parse(parts[1]).filter(target::equals).isPresent();
  }

  private static Failure notAHost(String entry) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "allowed_hosts has " + Faults.quote(entry) + ", which is not a host.",
        "Give a name such as bridle, with a port if you like: bridle:8000.");
  }

  /** A host in lower case, and a port that is empty if left out or the default of a scheme. */
  private record Authority(String name, String port) {
    private static final Pattern FORM =
        Pattern.compile("([a-z0-9_.-]+|\\[[0-9a-f:.]+])(?::(?:80|443|(\\d{1,5})))?");
    private static final Pattern ADDRESS = Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[.*");

    static Optional<Authority> parse(String text) {
      Matcher parts = FORM.matcher(text.toLowerCase(Locale.ROOT));
      return parts.matches()
          ? Optional.of(new Authority(parts.group(1), parts.group(2) == null ? "" : parts.group(2)))
          : Optional.empty();
    }

    boolean isAddress() {
      return ADDRESS.matcher(name).matches();
    }

    boolean matches(Authority entry) {
      return name.equals(entry.name) && (entry.port.isEmpty() || port.equals(entry.port));
    }
  }
}
