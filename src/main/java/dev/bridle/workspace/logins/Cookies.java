package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Cookie;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Cookies to and from a browser. */
final class Cookies {
  private Cookies() {}

  /** In a fixed order, so that the same cookies make an equal list. */
  static List<Cookie> read(BrowserContext context, Deadline deadline) {
    return context.cookies(deadline).stream()
        .sorted(Comparator.comparing(Cookies::identity))
        .toList();
  }

  static List<Cookie> unexpired(List<Cookie> cookies) {
    long now = Instant.now().getEpochSecond();
    return cookies.stream().filter(each -> each.expires() < 0 || each.expires() > now).toList();
  }

  /** Adds those that the browser takes. One that it refuses would spoil its whole batch. */
  static void add(BrowserContext context, List<Cookie> cookies, Deadline deadline) {
    try {
      if (!cookies.isEmpty()) {
        context.addCookies(cookies, deadline);
      }
    } catch (Failure e) {
      if (e.code() == ErrorCode.TIMEOUT || !context.isConnected()) {
        throw e;
      }
      if (cookies.size() > 1) {
        add(context, cookies.subList(0, cookies.size() / 2), deadline);
        add(context, cookies.subList(cookies.size() / 2, cookies.size()), deadline);
      }
    }
  }

  /** Those of the given that are not among the present. Browsers drop some without a word. */
  static List<Cookie> missing(List<Cookie> given, List<Cookie> present) {
    Set<String> there = present.stream().map(Cookies::looseIdentity).collect(Collectors.toSet());
    return given.stream().filter(cookie -> !there.contains(looseIdentity(cookie))).toList();
  }

  private static String identity(Cookie cookie) {
    return String.join(
        "\n", cookie.domain(), cookie.path(), cookie.name(), String.valueOf(cookie.partition()));
  }

  /** A browser drops the dot before a host that can have no subdomains. */
  private static String looseIdentity(Cookie cookie) {
    return String.join(
        "\n", cookie.domain().replaceFirst("^\\.", ""), cookie.name(), cookie.value());
  }
}
