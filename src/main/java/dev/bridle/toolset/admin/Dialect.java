package dev.bridle.toolset.admin;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import tools.jackson.databind.node.ObjectNode;

/**
 * What differs for the console between the workspaces, and the flows, of one toolset and another.
 */
public interface Dialect {
  /** The toolset's. */
  String name();

  /**
   * Whether this toolset has opened a browser in the workspace that the store knows by this key.
   */
  boolean hasOpened(String key, Deadline deadline);

  /** Closes the browser as the toolset's own tool would. */
  void end(Caller caller);

  /** Throws one failure that lists every problem. */
  FlowCheck.Checked check(FlowText flow);

  /** Runs a stored flow, in a browser that is opened if there is none, and gives the report. */
  ObjectNode run(Caller caller, String flow, ObjectNode params);
}
