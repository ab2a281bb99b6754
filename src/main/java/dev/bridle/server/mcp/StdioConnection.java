package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.server.ToolSelection;
import dev.bridle.server.WireJson;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The one client of a stdio server. Any thread may write to it; only the reader sets its state. */
final class StdioConnection implements Connection {
  private final Caller caller;
  private final ToolSelection tools;
  private final OutputStream output;
  private Revision revision = Revision.ASSUMED;
  private String clientName = "";
  private volatile boolean elicits;
  private volatile boolean rendersApps;
  private volatile boolean gone;

  StdioConnection(Caller caller, ToolSelection tools, OutputStream output) {
    this.caller = caller;
    this.tools = tools;
    this.output = new BufferedOutputStream(output);
  }

  @Override
  public Caller caller() {
    return caller;
  }

  @Override
  public ToolSelection tools() {
    return tools;
  }

  @Override
  public Revision revision() {
    return revision;
  }

  @Override
  public String scope() {
    return "stdio";
  }

  @Override
  public void check(Request request) {
    // A line has no envelope that could disagree with it.
  }

  @Override
  public void begin(Session session) {
    revision = session.revision();
    elicits = session.elicits();
    rendersApps = session.rendersApps();
    clientName = session.clientName();
  }

  @Override
  public String clientName() {
    return clientName;
  }

  @Override
  public boolean elicits() {
    return elicits;
  }

  @Override
  public boolean rendersApps() {
    return rendersApps;
  }

  @Override
  public void send(ObjectNode notification) {
    write(notification);
  }

  void write(JsonNode message) {
    byte[] line = WireJson.write(message);
    synchronized (output) {
      try {
        output.write(line);
        output.write('\n');
        output.flush();
      } catch (IOException _) {
        gone = true;
      }
    }
  }

  /** Whether the client has stopped listening. */
  boolean isGone() {
    return gone;
  }
}
