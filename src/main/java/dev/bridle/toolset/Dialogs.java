package dev.bridle.toolset;

import dev.bridle.base.Json;
import tools.jackson.databind.node.ObjectNode;

/** How dialogs are answered by a toolset that has no tool for it. */
public final class Dialogs {
  /** How many are answered in a row, since a page may open them without end. */
  public static final int MOST = 5;

  private Dialogs() {}

  /** An alert is accepted and a page may be left, but a question gets no. */
  public static boolean isAccepted(String type) {
    return type.equals("alert") || type.equals("beforeunload");
  }

  /** The arguments of the engine's {@code dialog}. */
  public static ObjectNode answer(boolean accept) {
    return Json.object().put("action", accept ? "accept" : "dismiss");
  }
}
