package dev.bridle.server.console;

import static dev.bridle.server.http.Route.Audience.PUBLIC;
import static io.javalin.http.HandlerType.GET;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Resources;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.ConsoleKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.http.Route;
import io.javalin.http.Context;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Serves the console's pages. They hold no data, so they need no credentials: a page signs in, and
 * then asks the routes that do.
 */
public final class Pages {
  private final String prefix;
  private final String policy;

  /** {@code reached} are the addresses, other than its own, that the console fetches from. */
  public Pages(Settings settings, List<String> reached) {
    this.prefix = settings.get(Keys.ROUTE_PREFIX);
    String files = sources(settings.find(AuthKeys.PUBLIC_BASE_URL).map(URI::toString).stream());
    String ancestors =
        settings.get(ConsoleKeys.FRAME_ANCESTORS).stream()
            .map(source -> source.equals("self") ? "'self'" : source)
            .collect(Collectors.joining(" "));
    this.policy =
        String.join(
            "; ",
            "default-src 'none'",
            "script-src 'self'",
            "style-src 'self'",
            "img-src 'self' blob: data:" + files,
            "media-src 'self' blob:" + files,
            "frame-src 'self' blob:" + files + sources(gridConsole(settings).stream()),
            "connect-src 'self'" + files + sources(reached.stream()),
            // A PDF in a frame that the page has made counts as an object of the page's.
            "object-src blob:",
            "base-uri 'self'",
            "form-action 'none'",
            "require-trusted-types-for 'script'",
            "frame-ancestors " + (ancestors.isEmpty() ? "'none'" : ancestors));
  }

  /** Where a person's browser finds the Grid's own console, if there is a Grid. */
  public static Optional<String> gridConsole(Settings settings) {
    boolean atRoot = settings.get(Keys.ROUTE_PREFIX).isEmpty();
    return settings
        .find(ConsoleKeys.GRID_CONSOLE)
        // With no prefix, the root is this console.
        .filter(url -> !(atRoot && url.equals("/")))
        .or(() -> settings.find(GridKeys.URL).map(grid -> grid + "/ui/"));
  }

  public List<Route> routes() {
    return List.of(
        new Route(GET, "/", PUBLIC, http -> send(http, "admin")),
        new Route(GET, "/dashboard", PUBLIC, http -> send(http, "admin")),
        new Route(GET, "/dashboard/<screen>", PUBLIC, http -> send(http, "admin")),
        assets());
  }

  /** The scripts and styles of every page. */
  public static Route assets() {
    return new Route(GET, "/console/{asset}", PUBLIC, Pages::sendAsset);
  }

  /** Answers with the page whose script is {@code console/pages/<page>.js}, at any path. */
  public void send(Context http, String page) {
    String path = http.path().substring(prefix.length());
    if (path.isEmpty()) {
      http.redirect(prefix.substring(prefix.lastIndexOf('/') + 1) + "/");
      return;
    }
    // Relative, so that a proxy in front may move the whole server.
    String root = "./" + "../".repeat((int) path.chars().filter(c -> c == '/').count() - 1);
    http.header("Content-Security-Policy", policy)
        .header("Referrer-Policy", "no-referrer")
        .contentType("text/html; charset=utf-8")
        .result(Resources.text("console/page.html").formatted(root, page));
  }

  private static void sendAsset(Context http) {
    Assets.Asset asset =
        Assets.find(http.pathParam("asset"))
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND, "The console has no such file.", "Reload its page."));
    http.header("Cache-Control", "no-cache").header("ETag", asset.tag());
    if (asset.tag().equals(http.header("If-None-Match"))) {
      http.status(304);
    } else {
      http.contentType(asset.type() + "; charset=utf-8").result(asset.text());
    }
  }

  /** The origins of those addresses that have one, each after a space. */
  private static String sources(Stream<String> addresses) {
    return addresses
        .filter(url -> !url.startsWith("/"))
        .map(url -> " " + url.replaceFirst("^(\\w+://[\\w.:\\[\\]-]*).*", "$1"))
        .distinct()
        .collect(Collectors.joining());
  }
}
