package dev.bridle.server.http;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.Faults;
import dev.bridle.server.Refusal;
import dev.bridle.server.WireJson;
import dev.bridle.server.mcp.StreamableHttp;
import dev.bridle.server.rest.RestErrors;
import io.javalin.http.Context;
import java.nio.ByteBuffer;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;

/** Sends every error as JSON, in the form of the door that was asked. */
final class ErrorReplies {
  /** The attribute that holds the {@link ErrorForm} of a request. */
  static final String FORM = ErrorForm.class.getName();

  private ErrorReplies() {}

  static void send(Context http, Throwable thrown) {
    Failure failure =
        Faults.explain(thrown, http.method().name() + " " + Faults.quote(http.path()));
    boolean mcp = Requests.isMcp(http);
    ErrorForm form =
        mcp ? ErrorForm.USUAL : requireNonNullElse(http.attribute(FORM), ErrorForm.USUAL);
    if (failure instanceof Refusal refusal) {
      refusal.retryAfter().ifPresent(wait -> http.header("Retry-After", "" + wait.toSeconds()));
    }
    http.status(form.status(failure))
        .contentType("application/json")
        .result(WireJson.write(mcp ? StreamableHttp.errorBody(failure) : form.body(failure)));
  }

  /** For a request that Jetty itself refuses, which no route ever sees. */
  static boolean sendJettyError(Request request, Response response, Callback done) {
    Object reason = request.getAttribute(ErrorHandler.ERROR_MESSAGE);
    Failure failure =
        response.getStatus() == 500
            ? new Failure(ErrorCode.INTERNAL, "The HTTP server failed.", "See the server's log.")
            : new Failure(
                ErrorCode.INVALID_ARGUMENT,
                "The HTTP request was refused: " + Faults.quote(String.valueOf(reason)) + ".",
                "Check its URL and headers.");
    response.getHeaders().put("Content-Type", "application/json");
    response.write(true, ByteBuffer.wrap(WireJson.write(RestErrors.body(failure))), done);
    return true;
  }
}
