package dev.bridle.server.monitor;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.WireJson;
import dev.bridle.server.http.Route;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/**
 * {@code GET /ready}: whether what calls depend on answers. Anyone may ask, so the reasons go to
 * the log only, and requests that come close together share one round of probes.
 */
public final class Readiness {
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration FRESH = Duration.ofMillis(500);

  /** Something that calls need. {@code probe} throws a {@link Failure} unless it is there. */
  public record Need(String name, String kind, Consumer<Deadline> probe) {}

  private final List<Need> needs;
  private final Map<String, Boolean> wasReady = new ConcurrentHashMap<>();
  private ObjectNode verdict = Json.object();
  private Deadline outdated = Deadline.in(Duration.ZERO);

  public Readiness(List<Need> needs) {
    this.needs = needs;
  }

  public Route route() {
    return new Route(HandlerType.GET, "/ready", Route.Audience.PUBLIC, this::answer);
  }

  private void answer(Context http) {
    ObjectNode now = verdict();
    http.status(now.path("status").asString().equals("ok") ? 200 : 503)
        .contentType("application/json")
        .result(WireJson.write(now));
  }

  /** The status, and for each need its kind and {@code <name>_ready}. Not to be changed. */
  public synchronized ObjectNode verdict() {
    if (outdated.isOver()) {
      List<CompletableFuture<Boolean>> answers =
          needs.stream()
              .map(need ->
                  CompletableFuture.supplyAsync(() -> isMet(need), Thread::startVirtualThread))
              .toList();
      boolean all = answers.stream().allMatch(CompletableFuture::join);
      verdict = Json.object().put("status", all ? "ok" : "degraded");
      for (int i = 0; i < needs.size(); i++) {
        Need need = needs.get(i);
        verdict.put(need.name(), need.kind()).put(need.name() + "_ready", answers.get(i).join());
      }
      outdated = Deadline.in(FRESH);
    }
    return verdict;
  }

  private boolean isMet(Need need) {
    System.Logger log = System.getLogger("ready");
    try {
      need.probe().accept(Deadline.in(PATIENCE));
      if (Boolean.FALSE.equals(wasReady.put(need.name(), true))) {
        log.log(Level.INFO, "Ready again: " + need.name() + ".");
      }
      return true;
    } catch (Failure e) {
      if (!Boolean.FALSE.equals(wasReady.put(need.name(), false))) {
        log.log(Level.WARNING, "Not ready: " + e.message());
      }
      return false;
    }
  }
}
