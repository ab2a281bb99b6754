package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static io.javalin.http.HandlerType.PUT;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.Rows;
import dev.bridle.action.traffic.Views;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.console.Feed;
import dev.bridle.server.http.Route;
import dev.bridle.workspace.capture.Capture;
import dev.bridle.workspace.capture.Captured;
import dev.bridle.workspace.capture.Mode;
import dev.bridle.workspace.capture.Row;
import dev.bridle.workspace.capture.Tail;
import io.javalin.http.Context;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A workspace's captured console and network. Only a body needs its turn. */
record CaptureRoutes(Office office) {
  /** A stream was admitted once, so it ends, and its reader must be admitted again. */
  private static final Duration LONGEST_TAIL = Duration.ofMinutes(5);

  List<Route> routes() {
    return List.of(
        Endpoints.ofWorkspace(
            GET,
            "/console",
            (at, http) ->
                Shape.write(
                    Views.console(
                        read(at), choice(http, "level", Views.Level.values()), pages(http)))),
        Endpoints.ofWorkspace(
            GET,
            "/network",
            (at, http) ->
                Shape.write(
                    Views.network(
                        read(at), choice(http, "filter", Views.Filter.values()), pages(http)))),
        Endpoints.ofWorkspace(
            GET,
            "/network/{id}",
            (at, http) -> Rows.detail(read(at).request(http.pathParam("id")))),
        Endpoints.ofWorkspace(
            POST, "/network/{id}/body", (at, http) -> body(at, http.pathParam("id"))),
        Endpoints.ofWorkspace(PUT, "/capture", (at, _) -> set(at, Mode.LEAN)),
        Endpoints.ofWorkspace(DELETE, "/capture", (at, _) -> set(at, Mode.OFF)),
        new Route(
            GET,
            "/admin/workspaces/{key}/tail",
            Route.Audience.OWNER,
            this::tail,
            Endpoints.ERRORS));
  }

  private Captured read(Address at) {
    return office.onlook(at).capture().read(Office.soon());
  }

  private JsonNode body(Address at, String id) {
    return office.inTurn(
        at, call -> Shape.write(Views.body(call.workspace(), id, call.deadline())));
  }

  private JsonNode set(Address at, Mode mode) {
    return office.inTurn(
        at,
        call -> {
          Capture capture = call.workspace().capture();
          if (mode == Mode.OFF || capture.mode(call.deadline()) == Mode.OFF) {
            capture.set(mode, call.deadline());
          }
          return Json.object().put("capture", mode != Mode.OFF);
        });
  }

  private void tail(Context http) {
    String kind = Objects.requireNonNullElse(http.queryParam("kind"), "");
    Arguments.require(
        kind.matches("console|network"), "kind is not console or network.", "Give one of those.");
    Deadline end = Deadline.in(LONGEST_TAIL);
    try (Tail tail = office.onlook(Address.of(http)).capture().tail()) {
      OutputStream out = Feed.begin(http);
      while (!end.isOver() && http.method().equals(GET)) {
        String events =
            tail.next(end.atMost(Feed.HEARTBEAT)).stream()
                .filter(row -> row instanceof Row.Message == kind.equals("console"))
                .map(row -> Feed.event(Rows.json(row)))
                .collect(Collectors.joining());
        out.write((events.isEmpty() ? ":\n\n" : events).getBytes(StandardCharsets.UTF_8));
        out.flush();
      }
    } catch (IOException _) {
      // The reader has left.
    }
  }

  /** The first is the default. */
  private static <E extends Enum<E>> E choice(Context http, String name, E[] values) {
    String given = Objects.requireNonNullElse(http.queryParam(name), values[0].name()).strip();
    return Stream.of(values)
        .filter(value -> value.name().equalsIgnoreCase(given))
        .findAny()
        .orElseThrow(() ->
            new Failure(
                ErrorCode.INVALID_ARGUMENT,
                name + " cannot be " + Faults.quote(given) + ".",
                "Give one of " + List.of(values).toString().toLowerCase(Locale.ROOT) + "."));
  }

  private static int pages(Context http) {
    String given = Objects.requireNonNullElse(http.queryParam("pages"), "1").strip();
    Arguments.require(
        given.matches("[1-" + Captured.MOST_PAGES + "]"),
        "pages cannot be " + Faults.quote(given) + ".",
        "Give 1 to " + Captured.MOST_PAGES + ".");
    return Integer.parseInt(given);
  }
}
