package dev.bridle.server.http;

import dev.bridle.base.Caller;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.Identity;
import io.javalin.http.Context;
import tools.jackson.databind.JsonNode;

/** What the handler of a facade's route may ask of a request that has passed the gate. */
public final class Admitted {
  private Admitted() {}

  /** It names no workspace: the facade finds one among the hints, by its own rules. */
  public static Caller caller(Context http) {
    Identity identity = Gate.identity(http);
    return Caller.remote(identity.subject(), null)
        .with(identity.grant())
        .saying(Requests.hints(http));
  }

  /** Fails with {@code LIMIT_EXCEEDED} past {@code most} bytes, or past the caller's own limit. */
  public static byte[] body(Context http, int most) {
    return Requests.body(http, Math.min(most, Gate.mostBytes(http)));
  }

  /** On a public route, whose handler has checked a link's signature. */
  public static byte[] publicBody(Context http, int most) {
    return Requests.body(http, most);
  }

  public static void send(Context http, JsonNode reply) {
    http.contentType("application/json").result(WireJson.write(reply));
  }
}
