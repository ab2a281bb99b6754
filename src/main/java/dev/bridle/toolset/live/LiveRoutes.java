package dev.bridle.toolset.live;

import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.bridle.action.Arguments;
import dev.bridle.action.Doorway;
import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.file.Links;
import dev.bridle.page.input.Gesture;
import dev.bridle.server.Refusal;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.server.console.Pages;
import dev.bridle.server.http.Admitted;
import dev.bridle.server.http.Listening;
import dev.bridle.server.http.Route;
import dev.bridle.toolset.admin.Address;
import dev.bridle.toolset.admin.Endpoints;
import dev.bridle.toolset.admin.Office;
import dev.bridle.workspace.Handoff;
import dev.bridle.workspace.view.Picture;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HandlerType;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The live view and the handoff page. The signature in a link is all that admits its holder. */
public final class LiveRoutes implements Doorway {
  private static final String HANDOFF = "/handoff/{key}/{id}";
  private static final int MOST_BYTES = 1 << 20;
  private static final int MOST_EVENTS = 500;
  private static final Duration TIME_TO_GET_A_TURN = Duration.ofMinutes(1);

  private final Engine engine;
  private final Passes passes;
  private final Pages pages;
  private final Function<Address, Caller> callers;
  private volatile String root = "";

  /** {@code callers} gives a workspace's own caller, or fails if its key no longer holds. */
  public LiveRoutes(Engine engine, Links links, Pages pages, Function<Address, Caller> callers) {
    this.engine = engine;
    this.passes = new Passes(links);
    this.pages = pages;
    this.callers = callers;
  }

  /** All the routes, for a server that has the console. From now on its handoffs have links. */
  public static List<Route> beside(Office office, Pages pages) {
    Engine engine = office.engine();
    Links links = engine.workspaces().cabinet().links().orElseThrow();
    var live = new LiveRoutes(engine, links, pages, at -> admitted(office, at));
    engine.admitPeopleAt(live);
    return Stream.concat(live.ofHandoffs().stream(), live.ofConsole(office).stream()).toList();
  }

  private static Caller admitted(Office office, Address at) {
    if (ApiKeys.isKey(at.subject()) && !office.keys().isActive(at.subject())) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The key that this workspace belongs to no longer holds.",
          "Ask the server's operator.");
    }
    return office.caller(at);
  }

  @Override
  public String linkTo(String subject, String workspace, Handoff handoff) {
    String base = passes.links().base();
    return (base.contains("://") ? base : root)
        + passes.handoff(new Address(subject, workspace), handoff);
  }

  /** All that a handoff's link needs, but for the console's assets. */
  public List<Route> ofHandoffs() {
    return List.of(
        open(GET, HANDOFF, new Page()),
        open(GET, HANDOFF + "/frame", http -> sendFrame(handed(http), http)),
        open(POST, HANDOFF + "/input", this::perform),
        open(POST, HANDOFF + "/done", this::handBack));
  }

  /** Watching, and the routes at which the console gets its links. */
  private List<Route> ofConsole(Office office) {
    return List.of(
        open(GET, "/live/{key}", this::watch),
        Endpoints.ofWorkspace(GET, "/live", (at, _) -> path(passes.live(at))),
        Endpoints.ofWorkspace(POST, "/handoff", (at, _) -> takeOver(office, at)));
  }

  private final class Page implements Listening {
    @Override
    public void listensAt(String address) {
      root = address;
    }

    @Override
    public void handle(Context http) {
      try {
        passes.checkHandoff(Address.of(http), http.pathParam("id"), http);
      } catch (Refusal e) {
        // The page asks for a frame, and shows why it gets none.
        http.status(e.status());
      }
      pages.send(http, "handoff");
    }
  }

  private void watch(Context http) {
    Address at = Address.of(http);
    passes.checkLive(at, http);
    sendFrame(new Booth(engine.workspaces(), callers.apply(at), at.name(), null), http);
  }

  private void perform(Context http) {
    Booth booth = handed(http);
    JsonNode events = WireJson.read(Admitted.publicBody(http, MOST_BYTES)).path("events");
    Arguments.require(
        events.isArray() && events.size() <= MOST_EVENTS,
        "events is not a list of at most " + MOST_EVENTS + ".",
        "Send {\"events\": […]}.");
    booth.perform(events.valueStream().map(Gesture::fromJson).toList());
    http.status(204);
  }

  private void handBack(Context http) {
    handed(http).handBack();
    http.status(204);
  }

  /** Joins the handoff that is on, or starts one. The operator needs no agent's leave. */
  private JsonNode takeOver(Office office, Address at) {
    office.require(at);
    Caller caller = callers.apply(at);
    var request =
        new Engine.Request("handoff", Json.object(), caller, new Cancellation(), Progress.IGNORED);
    Handoff handoff =
        engine
            .enter(
                request,
                TIME_TO_GET_A_TURN,
                call -> {
                  try {
                    Arguments.require(
                        call.browser().isOpen(),
                        "This workspace has no browser open.",
                        "Wait until its agent opens one.");
                    return call.workspace().handoffs().impose("Taken over from the console");
                  } finally {
                    call.workspace().concludeQuietly();
                  }
                })
            .get();
    return path(passes.handoff(at, handoff));
  }

  private Booth handed(Context http) {
    Address at = Address.of(http);
    String id = http.pathParam("id");
    passes.checkHandoff(at, id, http);
    return new Booth(engine.workspaces(), callers.apply(at), at.name(), id);
  }

  private static void sendFrame(Booth booth, Context http) {
    String picture = Objects.requireNonNullElse(http.queryParam("picture"), "");
    byte[] frame =
        booth.frame(
            picture.matches("[0-9]{1,18}") ? Long.parseLong(picture) : Picture.NONE,
            Objects.requireNonNullElse(http.queryParam("scene"), ""));
    http.contentType("application/octet-stream").result(frame);
  }

  /** From the server's root, which the console knows better than the server does. */
  private static ObjectNode path(String signed) {
    return Json.object().put("path", signed.substring(1));
  }

  private static Route open(HandlerType method, String path, Handler handler) {
    return new Route(method, path, Route.Audience.PUBLIC, handler, Endpoints.ERRORS);
  }
}
