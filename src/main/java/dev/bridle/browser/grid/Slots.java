package dev.bridle.browser.grid;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Endpoint;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** What a Grid's status says of its room. Services that only act like a Grid list no nodes. */
final class Slots {
  /** {@code free} also means that its node is below its own limit. */
  private record Slot(
      String browser, String node, boolean downloads, boolean free, boolean starting) {}

  private final Endpoint grid;
  private final boolean listed;
  private final List<Slot> all;
  private final Set<String> sessions;

  Slots(JsonNode status, Endpoint grid) {
    this.grid = grid;
    this.listed = status.path("nodes").isArray();
    this.all =
        status
            .path("nodes")
            .valueStream()
            .filter(node -> node.path("availability").asString("").equals("UP"))
            .flatMap(node -> node.path("slots").valueStream().map(slot -> read(node, slot)))
            .toList();
    // A node that is draining still runs its sessions.
    this.sessions = Set.copyOf(status.path("nodes").findValuesAsString("sessionId"));
  }

  Set<String> sessions() {
    return sessions;
  }

  private Slots(Slots whole, List<Slot> part) {
    this.grid = whole.grid;
    this.listed = whole.listed;
    this.sessions = whole.sessions;
    this.all = part;
  }

  /** Those of the node of this name; all, if the name is empty. */
  Slots on(String node) {
    return node.isEmpty()
        ? this
        : new Slots(this, all.stream().filter(slot -> slot.node().equalsIgnoreCase(node)).toList());
  }

  /** Fails if the Grid might answer a request for one node with another, which has no name. */
  void requireNames(String browser) {
    if (fitting(browser).stream().anyMatch(slot -> slot.node().isEmpty())) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "The Grid at %s has a node with %s and no name, and would send a pinned browser there too."
              .formatted(grid, browser),
          "Put " + Capabilities.NODE + " in the stereotypes of every node.");
    }
  }

  /** Fails unless the node of this name is up and has the browser, free or not. */
  void requireOn(String node, String browser) {
    Slots there = on(node);
    if (listed && there.fitting(browser).isEmpty()) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          there.all.isEmpty()
              ? "The Grid at %s has no node %s that is up.".formatted(grid, node)
              : "The node %s has no %s, only %s."
                  .formatted(node, browser, String.join(" and ", there.browsers())),
          "Choose another node, or start one whose stereotype has that " + Capabilities.NODE + ".");
    }
  }

  private static Slot read(JsonNode node, JsonNode slot) {
    long busy = node.path("slots").valueStream().filter(each -> each.hasNonNull("session")).count();
    JsonNode stereotype = slot.path("stereotype");
    return new Slot(
        stereotype.path("browserName").asString(""),
        stereotype.path(Capabilities.NODE).asString(""),
        stereotype.path(Capabilities.DOWNLOADS).asBoolean(false),
        !slot.hasNonNull("session") && busy < node.path("maxSessions").asInt(Integer.MAX_VALUE),
        slot.path("session").path("sessionId").asString("").equals("reserved"));
  }

  /** Why a request for this browser would have to wait, if it would. */
  Optional<Failure> shortage(String browser) {
    List<Slot> fitting = fitting(browser);
    if (!listed || fitting.stream().anyMatch(Slot::free)) {
      return Optional.empty();
    }
    if (!fitting.isEmpty()) {
      return Optional.of(
          new Failure(
              ErrorCode.LIMIT_EXCEEDED,
              "The Grid at %s is full: it has %s for %s, and none is free."
                  .formatted(grid, Texts.count(fitting.size(), "slot"), browser),
              "Close a workspace's browser with session, add a node, or set grid.wait to queue."));
    }
    return Optional.of(
        all.isEmpty()
            ? new Failure(
                ErrorCode.BROWSER_LOST,
                "The Grid at %s has no node that is up.".formatted(grid),
                "Start one, or set grid.wait if the Grid starts them on demand.")
            : new Failure(
                ErrorCode.UNSUPPORTED,
                "The Grid at %s has no %s, only %s."
                    .formatted(grid, browser, String.join(" and ", browsers())),
                "Choose a browser that it has, or add a node."));
  }

  /** Whether a browser of this kind is being started for somebody. */
  boolean isStarting(String browser) {
    return fitting(browser).stream().anyMatch(Slot::starting);
  }

  /** Only a node that keeps downloads takes a request that asks for that. */
  boolean offersDownloads(String browser) {
    List<Slot> fitting = fitting(browser);
    List<Slot> free = fitting.stream().filter(Slot::free).toList();
    return listed
        && (fitting.isEmpty()
            || (free.isEmpty() ? fitting : free).stream().anyMatch(Slot::downloads));
  }

  /** For people. */
  String summary() {
    if (!listed || all.isEmpty()) {
      return listed ? "no node is up" : "it lists no nodes";
    }
    return browsers().stream()
        .map(browser ->
            "%s: %d of %d free%s"
                .formatted(
                    browser,
                    fitting(browser).stream().filter(Slot::free).count(),
                    fitting(browser).size(),
                    offersDownloads(browser) ? "" : ", without downloads"))
        .collect(Collectors.joining("; "));
  }

  private List<String> browsers() {
    return all.stream().map(Slot::browser).distinct().sorted().toList();
  }

  private List<Slot> fitting(String browser) {
    return all.stream().filter(slot -> slot.browser().equalsIgnoreCase(browser)).toList();
  }
}
