package dev.bridle.testing;

import dev.bridle.base.Deadline;
import dev.bridle.browser.grid.Sessions;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives one test the Grid session that another has left, since a browser takes seconds to start.
 * Each still gets a context of its own.
 */
final class SessionPool implements Sessions {
  private final Sessions sessions;
  private final Map<String, Map.Entry<ObjectNode, Session>> busy = new ConcurrentHashMap<>();
  private final Map<ObjectNode, Session> idle = new ConcurrentHashMap<>();

  SessionPool(Sessions sessions) {
    this.sessions = sessions;
  }

  @Override
  public Session start(ObjectNode capabilities, Deadline deadline) {
    Session left = idle.remove(capabilities);
    Session session =
        left != null && TestGrid.shared().emptyDownloads(left.id())
            ? new Session(left.id(), left.version(), left.downloads(), true)
            : sessions.start(capabilities, deadline);
    busy.put(session.id(), Map.entry(capabilities, session));
    return session;
  }

  @Override
  public void end(String id) {
    Map.Entry<ObjectNode, Session> used = busy.remove(id);
    if (used == null || idle.putIfAbsent(used.getKey(), used.getValue()) != null) {
      sessions.end(id);
    }
  }

  @Override
  public void finish(Deadline deadline) {
    idle.values().forEach(session -> sessions.end(session.id()));
    sessions.finish(deadline);
  }
}
