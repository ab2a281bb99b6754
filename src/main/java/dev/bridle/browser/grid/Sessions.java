package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import tools.jackson.databind.node.ObjectNode;

/** Takes a Grid's slots, and gives them back. */
public interface Sessions {
  /**
   * A browser on a Grid.
   *
   * @param version the browser's
   * @param downloads the node's folder that the Grid serves files from, or empty if it has none
   * @param used whether a driver has been connected to it before
   */
  record Session(String id, String version, String downloads, boolean used) {}

  Session start(ObjectNode capabilities, Deadline deadline);

  /** Does not wait. */
  void end(String id);

  /** Waits until no session is left half started or half ended. */
  void finish(Deadline deadline);
}
