package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;

import dev.bridle.action.logins.SiteViews;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.server.http.Route;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.logins.Checkpoint;
import dev.bridle.workspace.logins.History;
import dev.bridle.workspace.logins.Hosts;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What sites have stored in a workspace, and where it has been. Site data is the logins that Bridle
 * saves by itself, or else the checkpoint; deleting takes it out of both.
 */
record SiteRoutes(Office office) {
  List<Route> routes() {
    return List.of(
        Endpoints.ofWorkspace(GET, "/site-data", (at, _) -> listing(at)),
        Endpoints.ofWorkspace(
            GET,
            "/site-data/{site}",
            (at, http) -> Shape.write(SiteViews.site(copy(at), http.pathParam("site")))),
        Endpoints.ofWorkspace(DELETE, "/site-data", (at, _) -> forget(at, null)),
        Endpoints.ofWorkspace(
            DELETE,
            "/site-data/{site}",
            (at, http) -> forget(at, Hosts.named(http.pathParam("site")))),
        Endpoints.ofWorkspace(GET, "/history", (at, _) -> history(at)),
        Endpoints.ofWorkspace(DELETE, "/history", (at, _) -> clearHistory(at)));
  }

  private JsonNode listing(Address at) {
    Optional<Checkpoint.Copy> copy = copy(at);
    ObjectNode listing = Shape.write(SiteViews.listing(copy));
    boolean automatic = copy.filter(shown -> shown.savedAt() == 0).isPresent();
    return (automatic ? listing.putNull("saved_at") : listing).put("automatic", automatic);
  }

  /** Logins that are saved unasked have no time. */
  private Optional<Checkpoint.Copy> copy(Address at) {
    Workspace workspace = office.onlook(at);
    Optional<Checkpoint.Copy> automatic =
        workspace.logins().saved(Office.soon()).map(data -> new Checkpoint.Copy(data, 0));
    Optional<Checkpoint.Copy> checkpoint = workspace.checkpoint().read(Office.soon());
    return office.dialect(at) instanceof OwnDialect
        ? automatic.or(() -> checkpoint)
        : checkpoint.or(() -> automatic);
  }

  /** With no host, all of it. */
  private JsonNode forget(Address at, @Nullable String host) {
    boolean any =
        office.inTurn(
            at,
            call -> {
              Workspace workspace = call.workspace();
              Deadline deadline = call.deadline();
              boolean automatic =
                  workspace
                      .logins()
                      .saved(deadline)
                      .filter(data -> host == null || Hosts.in(data).contains(host))
                      .isPresent();
              if (automatic) {
                // An open browser would save it again.
                OwnDialect.close(
                    call, "A person erased site data from the console, which closed the browser.");
                workspace.logins().forgetSite(host, deadline);
              }
              if (host == null) {
                boolean saved = workspace.checkpoint().read(deadline).isPresent();
                workspace.checkpoint().forget(deadline);
                return automatic || saved;
              }
              boolean saved = workspace.checkpoint().forget(host, deadline);
              return workspace.history().forget(host, deadline) || saved || automatic;
            });
    return Json.object().put("deleted", any).put("site", host);
  }

  private JsonNode history(Address at) {
    List<History.Entry> all = office.onlook(at).history().all(Office.soon());
    ObjectNode json = Json.object().put("count", all.size());
    ArrayNode entries = json.putArray("history");
    all.forEach(entry ->
        entries
            .addObject()
            .put("origin", entry.origin())
            .put("site", entry.host())
            .put("at", entry.at()));
    return json;
  }

  private JsonNode clearHistory(Address at) {
    return office.inTurn(
        at,
        call -> {
          call.workspace().history().forget(call.deadline());
          return Json.object().put("deleted", true);
        });
  }
}
