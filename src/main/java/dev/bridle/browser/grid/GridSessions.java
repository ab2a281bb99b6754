package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.grid.GridClient.Answer;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Starts and ends sessions. A Grid keeps a request in its queue for minutes and cannot be told to
 * drop it. So its status is read first, and a request that is given up stays open: for a retry to
 * take over, or else to end the session that may yet come of it.
 */
final class GridSessions implements Sessions {
  /** A hub hears of a freed slot a moment after its node has freed it. */
  private static final Duration STATUS_LAG = Duration.ofMillis(750);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(250);
  private static final Duration BETWEEN_LOOKS_IN_QUEUE = Duration.ofSeconds(2);
  private static final Duration TIME_TO_EXPLAIN = Duration.ofMillis(500);

  /** After this a request may be lost in the Grid, so a retry sends its own. */
  private static final Duration TIME_TO_TAKE_OVER = Duration.ofMinutes(1);

  private record Request(
      ObjectNode wanted, boolean downloads, CompletableFuture<Answer> answer, Deadline fresh) {}

  private final GridClient grid;
  private final Duration queueTime;
  private final Map<Object, CompletableFuture<?>> endings = new ConcurrentHashMap<>();
  private final Map<Object, CompletableFuture<?>> abandoned = new ConcurrentHashMap<>();

  /** Whoever removes one is the owner of its session. */
  private final Queue<Request> unclaimed = new ConcurrentLinkedQueue<>();

  GridSessions(GridClient grid, Duration queueTime) {
    this.grid = grid;
    this.queueTime = queueTime;
  }

  @Override
  public Session start(ObjectNode wanted, Deadline deadline) {
    String browser = wanted.path("browserName").asString("");
    String node = wanted.path(Capabilities.NODE).asString("");
    Request request =
        takeOver(wanted, browser, node, deadline)
            .orElseGet(() -> send(wanted, browser, node, deadline));
    try {
      Answer answer =
          node.isEmpty()
              ? awaitTurn(request.answer(), browser, deadline)
              : deadline.await(
                  request.answer(),
                  "the node " + node + " to have a free slot, and start " + browser);
      if (!answer.isGood() || idIn(answer).isEmpty()) {
        throw grid.refusal("start " + browser, answer);
      }
      JsonNode given = answer.value().path("capabilities");
      return new Session(
          idIn(answer),
          given.path("browserVersion").asString(""),
          request.downloads() ? GridFiles.findDownloadFolder(grid, idIn(answer), deadline) : "",
          false);
    } catch (RuntimeException e) {
      abandon(request);
      throw e;
    }
  }

  @Override
  public void end(String id) {
    if (!id.isEmpty()) {
      track(endings, grid.delete("/session/" + id).whenComplete(GridSessions::noteFailure));
    }
  }

  @Override
  public void finish(Deadline deadline) {
    deadline.finishes(all(abandoned));
    deadline.finishes(all(endings));
  }

  /**
   * Else each retry would add to the work of a Grid that is already too slow. A request that only
   * waits in the queue is left there: a new one may find another slot, or be refused at once.
   */
  private Optional<Request> takeOver(
      ObjectNode wanted, String browser, String node, Deadline deadline) {
    List<Request> alike =
        unclaimed.stream()
            .filter(each -> each.wanted().equals(wanted) && !each.fresh().isOver())
            .toList();
    if (!alike.isEmpty() && grid.slots(deadline).on(node).isStarting(browser)) {
      for (Request request : alike) {
        if (unclaimed.remove(request)) {
          return Optional.of(request);
        }
      }
    }
    return Optional.empty();
  }

  private Request send(ObjectNode wanted, String browser, String node, Deadline deadline) {
    // A browser that was closed just now may hold the only slot.
    deadline.atMost(BETWEEN_LOOKS_IN_QUEUE).finishes(all(endings));
    Slots slots =
        !node.isEmpty()
            ? slotsOn(node, browser, deadline)
            : queueTime.isZero() ? awaitRoom(browser, deadline) : grid.slots(deadline);
    ObjectNode capabilities = wanted.deepCopy();
    if (!capabilities.has(Capabilities.DOWNLOADS) && slots.offersDownloads(browser)) {
      capabilities.put(Capabilities.DOWNLOADS, true);
    }
    ObjectNode body = Json.object();
    body.putObject("capabilities").set("alwaysMatch", capabilities);
    return new Request(
        wanted,
        capabilities.path(Capabilities.DOWNLOADS).asBoolean(false),
        grid.post("/session", body),
        Deadline.in(TIME_TO_TAKE_OVER));
  }

  private void abandon(Request request) {
    unclaimed.add(request);
    track(
        abandoned,
        request
            .answer()
            .whenComplete((late, error) -> {
              if (unclaimed.remove(request) && error == null) {
                end(idIn(late));
              }
            }));
  }

  /** A request for one node always queues, since no other can take it. */
  private Slots slotsOn(String node, String browser, Deadline deadline) {
    Slots slots = grid.slots(deadline);
    slots.requireNames(browser);
    if (queueTime.isZero()) {
      slots.requireOn(node, browser);
    }
    return slots.on(node);
  }

  private Slots awaitRoom(String browser, Deadline deadline) {
    Deadline patience = deadline.reserving(TIME_TO_EXPLAIN.multipliedBy(2)).atMost(STATUS_LAG);
    while (true) {
      Slots slots = grid.slots(deadline);
      Optional<Failure> shortage = slots.shortage(browser);
      if (shortage.isEmpty()) {
        return slots;
      }
      if (patience.isOver()) {
        throw shortage.get();
      }
      patience.pause(BETWEEN_LOOKS);
    }
  }

  /** Somebody else may have taken the slot that was free, which leaves our request in the queue. */
  private Answer awaitTurn(CompletableFuture<Answer> request, String browser, Deadline deadline) {
    Deadline last = deadline.reserving(TIME_TO_EXPLAIN);
    Deadline queueing = last.atMost(queueTime);
    while (!last.atMost(BETWEEN_LOOKS_IN_QUEUE).finishes(request) && !deadline.isCancelled()) {
      if (queueing.isOver()) {
        Optional<Failure> shortage = shortageNow(browser, deadline);
        if (shortage.isPresent() && !deadline.atMost(TIME_TO_EXPLAIN).finishes(request)) {
          throw shortage.get();
        }
      }
      if (last.isOver()) {
        break;
      }
    }
    return deadline.await(request, grid + " to find a slot that fits, and start " + browser);
  }

  /** Empty if the status comes too late: the failure should then name what was really awaited. */
  private Optional<Failure> shortageNow(String browser, Deadline deadline) {
    try {
      Slots slots = grid.slots(deadline);
      // The browser that fills the Grid may be ours, with the answer on its way.
      return slots.isStarting(browser) ? Optional.empty() : slots.shortage(browser);
    } catch (Deadline.Expired _) {
      return Optional.empty();
    }
  }

  /** Empty unless it is fit to be part of an address. */
  private static String idIn(Answer answer) {
    String id = answer.value().path("sessionId").asString("");
    return GridAddress.isId(id) ? id : "";
  }

  private static void noteFailure(Answer answer, Throwable error) {
    if (error != null || !(answer.isGood() || answer.isError())) {
      System.getLogger("browser")
          .log(Level.WARNING, "The Grid did not end a session, which holds a slot until reaped");
    }
  }

  private static void track(Map<Object, CompletableFuture<?>> underWay, CompletableFuture<?> work) {
    var ticket = new Object();
    underWay.put(ticket, work);
    var _ = work.whenComplete((_, _) -> underWay.remove(ticket));
  }

  private static CompletableFuture<Void> all(Map<Object, CompletableFuture<?>> underWay) {
    return CompletableFuture.allOf(underWay.values().toArray(CompletableFuture<?>[]::new));
  }
}
