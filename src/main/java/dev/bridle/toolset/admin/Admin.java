package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.file.Links;
import dev.bridle.server.console.Feed;
import dev.bridle.server.console.Pages;
import dev.bridle.server.console.SignIn;
import dev.bridle.server.http.Route;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The console: its pages, and every route under {@code /admin}. */
public final class Admin {
  private static final String EVENTS = "/admin/events";

  private final Office office;
  private final Overview overview;
  private final Feed feed;
  private final SignIn signIn;
  private final Pages pages;

  /** Starts nothing. */
  public Admin(Office office) {
    this.office = office;
    this.overview = new Overview(office);
    this.feed = new Feed(() -> list(false));
    this.signIn = new SignIn(office.engine().settings());
    this.pages = new Pages(office.engine().settings(), signIn.reached());
  }

  public Pages pages() {
    return pages;
  }

  public List<Route> routes() {
    List<Route> own =
        List.of(
            signIn.route(),
            Endpoints.of(GET, "/workspaces", _ -> list(true)),
            new Route(GET, EVENTS, Route.Audience.PUBLIC, this::stream, Endpoints.ERRORS),
            Endpoints.ofWorkspace(DELETE, "/session", (at, _) -> end(at)));
    return Stream.of(
            pages.routes(),
            own,
            new ServerRoutes(office).routes(),
            new FileRoutes(office).routes(),
            new SiteRoutes(office).routes(),
            new CaptureRoutes(office).routes(),
            new FlowRoutes(office).routes(),
            new TimelineRoutes(office).routes())
        .flatMap(List::stream)
        .map(this::announcing)
        .toList();
  }

  /** Whatever a route changes, every open page sees at once. */
  private Route announcing(Route route) {
    Handler handler =
        http -> {
          route.handler().handle(http);
          overview.recount();
          feed.refresh();
        };
    return route.method().equals(GET)
        ? route
        : new Route(route.method(), route.path(), route.audience(), handler, route.errors());
  }

  /** An event has no link, or one link would lead to the next for ever. */
  private JsonNode list(boolean asked) {
    ObjectNode list = Json.object();
    if (asked) {
      list.put("events_url", links().signed(EVENTS));
    }
    return list.set("workspaces", overview.rows(asked));
  }

  private void stream(Context http) {
    String exp = http.queryParam("exp");
    String sig = http.queryParam("sig");
    if (!links().admits(EVENTS, exp, sig)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "This link's signature is missing, wrong or out of date.",
          "Take events_url from /admin/workspaces.");
    }
    feed.serve(http, () -> links().admits(EVENTS, exp, sig));
  }

  private JsonNode end(Address at) {
    office.require(at);
    office.dialect(at).end(office.caller(at));
    return Json.object().put("success", true).put("workspace", at.name());
  }

  private Links links() {
    return office.engine().workspaces().cabinet().links().orElseThrow();
  }
}
