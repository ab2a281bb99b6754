package dev.bridle.browser.cdp;

import dev.bridle.browser.PageScripts;
import dev.bridle.browser.driver.Gate;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;

/** The frames of one tab, and where each one's isolated world is at present. */
final class Frames {
  private final Map<String, CdpFrame> byId = new ConcurrentHashMap<>();
  private final Map<String, String> parents = new ConcurrentHashMap<>();
  private final String topId;
  private final Session tabSession;
  private final Gate gate;
  private final PageScripts scripts;

  Frames(String topId, Session tabSession, Gate gate, PageScripts scripts) {
    this.topId = topId;
    this.tabSession = tabSession;
    this.gate = gate;
    this.scripts = scripts;
  }

  CdpFrame top() {
    return get(topId);
  }

  CdpFrame get(String id) {
    return byId.computeIfAbsent(id, _ -> new CdpFrame(id, tabSession, this, gate, scripts));
  }

  boolean has(String id) {
    return id.equals(topId) || byId.containsKey(id);
  }

  void onAttached(Session session, String id, String parent) {
    parents.put(id, parent);
    get(id).moveTo(session);
  }

  /** The frames that were there before we attached. */
  void onTree(Session session, JsonNode answer) {
    JsonNode tree = answer.has("frameTree") ? answer.path("frameTree") : answer;
    JsonNode frame = tree.path("frame");
    if (frame.has("parentId")) {
      onAttached(session, frame.path("id").asString(""), frame.path("parentId").asString(""));
    }
    tree.path("childFrames").forEach(child -> onTree(session, child));
  }

  /** A process that is left behind does not report the frames that go with it. */
  void onCommitted(Session session, String id) {
    get(id).moveTo(session);
    removeChildren(id);
  }

  void remove(String id) {
    parents.remove(id);
    CdpFrame frame = byId.remove(id);
    if (frame != null) {
      frame.detach();
    }
    removeChildren(id);
  }

  void onWorld(Session session, JsonNode context) {
    if (context.path("name").asString("").equals(CdpFrame.WORLD)) {
      String frame = context.path("auxData").path("frameId").asString("");
      int id = context.path("id").asInt();
      get(frame).enter(new CdpFrame.World(session, id, context.path("uniqueId").asString("")));
    }
  }

  Optional<CdpFrame> withWorld(Session session, int id) {
    return byId.values().stream().filter(frame -> frame.hasWorld(session, id)).findAny();
  }

  void onWorldDestroyed(String uniqueId) {
    byId.values().forEach(frame -> frame.leaveIf(world -> world.uniqueId().equals(uniqueId)));
  }

  void onWorldsCleared(Session session) {
    byId.values().forEach(frame -> frame.leaveIf(world -> world.session().equals(session)));
  }

  private void removeChildren(String id) {
    parents.forEach((child, parent) -> {
      if (parent.equals(id)) {
        remove(child);
      }
    });
  }
}
