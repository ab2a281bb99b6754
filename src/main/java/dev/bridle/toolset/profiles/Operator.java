package dev.bridle.toolset.profiles;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Settings;
import dev.bridle.managed.LiveSession;
import dev.bridle.managed.ManagedSessions;
import dev.bridle.managed.SessionRecord;
import java.time.Duration;
import java.util.Base64;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes an order to its session, on whichever server has that. */
final class Operator {
  private static final String TOPIC = "order";

  /** For earlier orders to end, and for the snapshot. */
  private static final Duration SLACK = Duration.ofMinutes(5);

  private final ManagedSessions sessions;
  private final Settings settings;

  Operator(ManagedSessions sessions, Settings settings) {
    this.settings = settings;
    this.sessions = sessions;
    sessions.peers().answer(TOPIC, this::answer);
  }

  /** Gives the result. For a preview, that is {@code image} in base64. */
  ObjectNode perform(SessionRecord record, Order order, Cancellation cancellation) {
    if (order.type().equals("close")) {
      return Json.object()
          .put("ok", true)
          .put("url", record.fields().path("currentUrl").asString("about:blank"))
          .put("closed", sessions.close(record, "manual"));
    }
    return sessions
        .here(record.key())
        .map(session -> run(session, order, cancellation))
        .orElseGet(() ->
            (ObjectNode)
                sessions.forward(
                    record,
                    TOPIC,
                    order.toJson().put("session", record.key()),
                    Deadline.in(time(record, order).plus(Order.TIME_TO_ACT), cancellation)));
  }

  private JsonNode answer(JsonNode request) {
    String key = request.path("session").asString("");
    LiveSession session =
        sessions
            .here(key)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND, "The session " + key + " has ended.", "Open another."));
    return run(session, Order.fromJson(request), new Cancellation());
  }

  private ObjectNode run(LiveSession session, Order order, Cancellation cancellation) {
    boolean preview = order.purpose() == Order.Purpose.PREVIEW;
    return session.run(
        time(session.record(), order),
        cancellation,
        !preview,
        call -> {
          var errand = new Errand(order, session, sessions.artifacts(), call);
          return preview
              ? Json.object().put("image", Base64.getEncoder().encodeToString(errand.preview()))
              : errand.run();
        });
  }

  private Duration time(SessionRecord record, Order order) {
    return order.time(record.config(), settings).plus(SLACK);
  }
}
