package dev.bridle.action.logins;

import dev.bridle.action.shape.Doc;
import dev.bridle.browser.Cookie;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Hosts;
import dev.bridle.workspace.logins.SiteData;
import dev.bridle.workspace.logins.SiteStorage;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Site data by host. */
public final class Sites {
  /** How much a host has stored. */
  public record Site(
      @Doc("Its name.") String host,
      @Doc("How many cookies it has.") int cookies,
      @Doc("How many items of localStorage and sessionStorage.") int items,
      @Doc("How many IndexedDB databases.") int databases) {
    private Site plus(Site other) {
      return new Site(
          host, cookies + other.cookies, items + other.items, databases + other.databases);
    }

    String describe() {
      List<String> parts = new ArrayList<>();
      if (cookies > 0) {
        parts.add(Texts.count(cookies, "cookie"));
      }
      if (items > 0) {
        parts.add(Texts.count(items, "storage item"));
      }
      if (databases > 0) {
        parts.add(Texts.count(databases, "database"));
      }
      return parts.isEmpty() ? "nothing" : String.join(", ", parts);
    }
  }

  private Sites() {}

  static List<Site> of(SiteData data) {
    List<Site> parts = new ArrayList<>();
    data.cookies().forEach(cookie -> parts.add(new Site(Hosts.of(cookie), 1, 0, 0)));
    for (List<SiteStorage> kind : List.of(data.lasting(), data.session())) {
      kind.stream()
          .filter(each -> !each.isEmpty())
          .forEach(each ->
              parts.add(new Site(Hosts.of(each), 0, each.items().size(), each.databases().size())));
    }
    Map<String, Site> byHost = new TreeMap<>();
    parts.forEach(part -> byHost.merge(part.host(), part, Site::plus));
    return List.copyOf(byHost.values());
  }

  static String total(List<Site> sites) {
    String all = sites.stream().reduce(new Site("", 0, 0, 0), Site::plus).describe();
    return sites.isEmpty() ? all : all + " of " + Texts.count(sites.size(), "host");
  }

  /** What belongs to these hosts and those below them, and the cookies that they would be sent. */
  static SiteData only(List<String> hosts, SiteData data) {
    Predicate<String> within = host -> hosts.stream().anyMatch(top -> isWithin(host, top));
    Predicate<Cookie> inherited =
        cookie ->
            cookie.domain().startsWith(".")
                && hosts.stream().anyMatch(host -> host.endsWith(cookie.domain()));
    return new SiteData(
        data.cookies().stream().filter(inherited.or(each -> within.test(Hosts.of(each)))).toList(),
        data.lasting().stream().filter(each -> within.test(Hosts.of(each))).toList(),
        data.session().stream().filter(each -> within.test(Hosts.of(each))).toList());
  }

  private static boolean isWithin(String host, String top) {
    return host.equals(top) || host.endsWith("." + top);
  }
}
