package dev.bridle.action.logins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.browser.Cookie;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Checkpoint;
import dev.bridle.workspace.logins.Hosts;
import dev.bridle.workspace.logins.SiteData;
import dev.bridle.workspace.logins.SiteStorage;
import java.net.URI;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's checkpoint as JSON, by host. */
public final class SiteViews {
  public static final String URI = "workspace://site-data";

  /** Every host, in counts. */
  public record Listing(
      @Doc("By name.") List<Counted> sites,
      @Doc("When it was saved, in milliseconds since 1970; or null.") JsonNode savedAt,
      @Doc("This resource.") String uri) {}

  /** One host, in counts. */
  public record Counted(
      @Doc("The host.") String site,
      @Doc("The resource with its values.") String uri,
      @Doc("How many cookies it is sent.") int cookies,
      @Doc("By origin.") List<Storage> storage) {}

  /** One host, with its values. */
  public record Site(
      @Doc("The host.") String site,
      @Doc("This resource.") String uri,
      @Doc("The cookies that it is sent.") List<ShownCookie> cookies,
      @Doc("By origin.") List<Storage> storage,
      @Doc("When it was saved, in milliseconds since 1970.") long savedAt) {}

  /** What one origin has stored. */
  public record Storage(
      @Doc("The origin.") String origin,
      @Doc("A count in the listing, and the items for one site.") JsonNode localStorage,
      @Doc("Likewise.") JsonNode sessionStorage) {}

  /** A cookie. */
  public record ShownCookie(
      @Doc("Its name.") String name,
      @Doc("Its value; ••• if it is http_only.") String value,
      @Doc("Its domain.") String domain,
      @Doc("Its path.") String path,
      @Doc("In seconds since 1970; null for a session cookie.") JsonNode expiry,
      @Doc("Whether it is kept from scripts.") boolean httpOnly,
      @Doc("Whether it needs HTTPS.") boolean secure,
      @Doc("Strict, Lax, None or null.") JsonNode sameSite,
      @Doc("Whether the hosts below its domain are sent it too.") boolean shared) {}

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private SiteViews() {}

  public static Listing listing(Optional<Checkpoint.Copy> copy) {
    SiteData data = copy.map(Checkpoint.Copy::data).orElse(SiteData.NONE);
    return new Listing(
        Hosts.in(data).stream().map(host -> counted(host, Hosts.seenBy(host, data))).toList(),
        copy.isEmpty() ? NODES.nullNode() : NODES.numberNode(copy.get().savedAt()),
        URI);
  }

  /** Throws {@code INVALID_ARGUMENT} for a host that has nothing saved. */
  public static Site site(Optional<Checkpoint.Copy> copy, String given) {
    String host = Hosts.named(given);
    SiteData own = Hosts.seenBy(host, copy.map(Checkpoint.Copy::data).orElse(SiteData.NONE));
    Arguments.require(
        !own.isEmpty(),
        "No site data is saved for " + host + ".",
        "Read " + URI + " for the sites.");
    return new Site(
        host,
        uriOf(host),
        own.cookies().stream().map(SiteViews::shown).toList(),
        storage(own, SiteViews::values),
        copy.orElseThrow().savedAt());
  }

  private static Counted counted(String host, SiteData own) {
    return new Counted(
        host,
        uriOf(host),
        own.cookies().size(),
        storage(own, items -> NODES.numberNode(items.size())));
  }

  private static String uriOf(String host) {
    return URI + "/" + URLEncoder.encode(host, UTF_8);
  }

  private static List<Storage> storage(
      SiteData own, Function<Map<String, String>, JsonNode> shown) {
    return Stream.concat(own.lasting().stream(), own.session().stream())
        .map(each -> each.place().origin())
        .distinct()
        .sorted()
        .map(origin ->
            new Storage(
                origin,
                shown.apply(itemsAt(origin, own.lasting())),
                shown.apply(itemsAt(origin, own.session()))))
        .toList();
  }

  private static Map<String, String> itemsAt(String origin, List<SiteStorage> all) {
    return all.stream()
        .filter(each -> each.place().origin().equals(origin))
        .findAny()
        .map(SiteStorage::items)
        .orElse(Map.of());
  }

  private static JsonNode values(Map<String, String> items) {
    ObjectNode values = Json.object();
    items.forEach((name, value) -> values.put(plain(name), plain(value)));
    return Concealed.maskData(values);
  }

  private static String plain(String stored) {
    return stored.startsWith(SiteStorage.QUOTED)
        ? Texts.wellFormed(Json.parse(stored.substring(1)).asString())
        : stored;
  }

  private static ShownCookie shown(Cookie cookie) {
    return new ShownCookie(
        Concealed.mask(cookie.name()),
        cookie.httpOnly() ? Concealed.MASK : Concealed.mask(cookie.value()),
        cookie.domain(),
        cookie.path(),
        cookie.expires() < 0 ? NODES.nullNode() : NODES.numberNode((long) cookie.expires()),
        cookie.httpOnly(),
        cookie.secure(),
        Json.orNull(cookie.sameSite().isEmpty() ? null : cookie.sameSite()),
        cookie.domain().startsWith("."));
  }
}
