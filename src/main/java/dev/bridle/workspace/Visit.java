package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import java.util.function.Function;

/** One call's place in its workspace's queue. It must be run, once, on any thread. */
public final class Visit {
  private final Workspace workspace;
  private final Custody.Place place;

  Visit(Workspace workspace, Custody.Place place) {
    this.workspace = workspace;
    this.place = place;
  }

  public Workspace workspace() {
    return workspace;
  }

  /**
   * Waits until the calls that came earlier, to any server, are over. The call must keep to the
   * deadline that it is handed, which also ends if this server loses the workspace.
   */
  public <T> T run(Deadline deadline, Function<Deadline, T> call) {
    return place.run(
        deadline,
        kept -> {
          workspace.begin(kept);
          return call.apply(kept);
        });
  }
}
