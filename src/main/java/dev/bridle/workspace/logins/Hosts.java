package dev.bridle.workspace.logins;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Cookie;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.stream.Stream;

/** Which host a piece of site data belongs to. */
public final class Hosts {
  private Hosts() {}

  /** A host's name, given as that or as an address. */
  public static String named(String given) {
    String text = given.strip().replaceFirst("^\\*?\\.", "");
    return Place.originOf(text.contains("://") ? text : "http://" + text)
        .map(Hosts::of)
        .orElseThrow(() ->
            new Failure(
                ErrorCode.INVALID_ARGUMENT,
                Texts.quote(given) + " is no host name.",
                "Give sites such as example.com."));
  }

  public static String of(Cookie cookie) {
    return cookie.domain().replaceFirst("^\\.", "");
  }

  public static String of(SiteStorage storage) {
    return of(storage.place().origin());
  }

  public static String of(String origin) {
    return origin.replaceFirst(".*//", "").replaceFirst(":[0-9]+$", "");
  }

  /** Every host that has anything, in order. */
  public static List<String> in(SiteData data) {
    return Stream.of(
            data.cookies().stream().map(Hosts::of),
            data.lasting().stream().map(Hosts::of),
            data.session().stream().map(Hosts::of))
        .flatMap(hosts -> hosts)
        .distinct()
        .sorted()
        .toList();
  }

  /** A host's own data, and the cookies that it is sent from the domains above it. */
  public static SiteData seenBy(String host, SiteData data) {
    return new SiteData(
        data.cookies().stream()
            .filter(each ->
                of(each).equals(host)
                    || (each.domain().startsWith(".") && host.endsWith(each.domain())))
            .toList(),
        data.lasting().stream().filter(each -> of(each).equals(host)).toList(),
        data.session().stream().filter(each -> of(each).equals(host)).toList());
  }

  /** Cookies of the domains above the host stay, since other hosts need them. */
  static SiteData without(String host, SiteData data) {
    return new SiteData(
        data.cookies().stream().filter(each -> !of(each).equals(host)).toList(),
        data.lasting().stream().filter(each -> !of(each).equals(host)).toList(),
        data.session().stream().filter(each -> !of(each).equals(host)).toList());
  }
}
