package dev.bridle.server;

import io.javalin.http.Context;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;

/** From when the time of a call over HTTP counts, by {@link System#nanoTime}. */
public final class Arrival {
  private static final String UPLOAD = "bridle.upload-nanos";

  private Arrival() {}

  /** When the request began, made later by the time that its body took to come. */
  public static long of(Context http) {
    Long upload = http.attribute(UPLOAD);
    return ServletContextRequest.getServletContextRequest(http.req()).getBeginNanoTime()
        + (upload == null ? 0 : upload);
  }

  /** Else a large file on a slow line would leave its call no time at all. */
  public static void noteUpload(Context http, long nanos) {
    http.attribute(UPLOAD, nanos);
  }
}
