package dev.bridle.server.http;

import io.javalin.http.Context;
import java.io.IOException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.util.BufferUtil;

/**
 * Tells whether a client has hung up while its request waits. Jetty does not read a connection
 * meanwhile, and a reply whose status is not yet known has nothing to write. The body must have
 * been read.
 */
public final class Departure {
  private final Context http;
  private final EndPoint connection;
  private boolean left;

  public Departure(Context http) {
    this.http = http;
    this.connection =
        ServletContextRequest.getServletContextRequest(http.req())
            .getConnectionMetaData()
            .getConnection()
            .getEndPoint();
  }

  /** Does not block. Any thread may ask, until the reply is begun. */
  public synchronized boolean hasLeft() {
    try {
      int read = left ? -1 : connection.fill(BufferUtil.allocate(1));
      if (read > 0) {
        // That was the start of a pipelined request, which the client must now send again.
        http.header("Connection", "close");
      }
      left = read < 0;
    } catch (IOException _) {
      left = true;
    }
    return left;
  }
}
