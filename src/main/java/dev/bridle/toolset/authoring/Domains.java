package dev.bridle.toolset.authoring;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.origin.Host;
import dev.bridle.origin.Origin;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import java.util.List;

/** The hosts that a session's tab may be at. Each covers its subdomains. */
record Domains(List<Host> hosts) {
  /** From names, or from addresses; with none, the host of the initial address. */
  static Domains of(List<String> given, String initialUrl) {
    return new Domains(
        given.isEmpty()
            ? Origin.of(initialUrl).map(Origin::host).stream().toList()
            : given.stream().map(Domains::host).distinct().toList());
  }

  List<String> names() {
    return hosts.stream().map(Host::name).toList();
  }

  boolean allow(String url) {
    if (url.strip().matches("(?is)(about|data):.*")) {
      return true;
    }
    return isWeb(url)
        && Origin.of(url)
            .map(Origin::host)
            .filter(host ->
                hosts.stream()
                    .anyMatch(listed -> listed.equals(host) || host.isWithin(listed.name())))
            .isPresent();
  }

  /** {@code subject} goes before the address in the refusal. */
  void require(String subject, String url) {
    if (!allow(url)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "%s %s, which is outside the allowed domains (%s)."
              .formatted(subject, Texts.quote(Concealed.mask(url)), String.join(", ", names())),
          isWeb(url)
              ? "Go to an allowed address with goto, or start a session with that host in allowedDomains."
              : "Only http, https, about: and data: addresses are allowed.");
    }
  }

  private static boolean isWeb(String url) {
    return url.strip().matches("(?is)https?:.*");
  }

  private static Host host(String given) {
    String name = given.strip().replaceFirst("^\\*?\\.", "");
    return Origin.of(name.contains("://") ? name : "http://" + name)
        .map(Origin::host)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.INVALID_ARGUMENT,
                Texts.quote(given) + " in allowedDomains is not a host.",
                "Give one such as example.com."));
  }
}
