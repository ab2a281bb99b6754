package dev.bridle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import io.javalin.websocket.WsConfig;
import io.javalin.websocket.WsContext;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.eclipse.jetty.websocket.api.Callback;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The truth about a site's pages, from the pages themselves and behind the engine's back. Page
 * scripts have {@code $(id)}, {@code report(type, value)} and {@code cues}.
 *
 * <p>Values are compared as text: a string as it is, anything else as compact JSON.
 */
public final class Probe {
  private final List<JsonNode> reports = new CopyOnWriteArrayList<>();
  private final Map<String, WsContext> documents = new ConcurrentHashMap<>();
  private final Map<String, JsonNode> answers = new ConcurrentHashMap<>();
  private int questions;
  private volatile boolean synthetic;

  /** For a driver that has no trusted input: from now on, every click counts as that. */
  void allowSyntheticClicks() {
    synthetic = true;
  }

  /** The values reported under this type so far, oldest first. Does not wait. */
  public List<String> reports(String type) {
    return reports.stream()
        .filter(report -> report.path("type").asString().equals(type))
        .sorted(
            Comparator.<JsonNode>comparingLong(report -> report.path("time").asLong())
                .thenComparingInt(report -> report.path("order").asInt()))
        .map(report -> textOf(report.path("value")))
        .toList();
  }

  /** Some page must report this type. */
  public void saw(String type) {
    Eventually.passes(() -> assertThat(reports(type)).as("reports of %s", type).isNotEmpty());
  }

  /** Some page must report this value. */
  public void saw(String type, Object value) {
    Eventually.passes(
        () -> assertThat(reports(type)).as("reports of %s", type).contains(value.toString()));
  }

  /** The pages must have reported exactly these values, in order. They must be able to answer. */
  public void sawOnly(String type, String... values) {
    Eventually.holds(() -> reports(type).size() >= values.length);
    askAll(Json.object());
    assertThat(reports(type)).as("reports of %s", type).containsExactly(values);
  }

  /** No page may have reported this type. */
  public void never(String type) {
    sawOnly(type);
  }

  /** The pages must have had exactly these trusted clicks, each named by the nearest id. */
  public void clicked(String... ids) {
    sawOnly("click", ids);
  }

  /** Runs one of a page's {@code cues}, and gives what it returned. */
  public String cue(String name) {
    return ask(Json.object().put("cue", name));
  }

  /** The element with this id must come to hold this value, checkedness or text. */
  public void holds(String id, Object value) {
    Eventually.passes(() -> assertThat(valueOf(id)).as("#%s", id).isEqualTo(value.toString()));
  }

  /** The value, checkedness or text that the element with this id has now. */
  public String valueOf(String id) {
    return ask(Json.object().put("field", id));
  }

  void record(String report) {
    reports.add(Json.parse(synthetic ? report.replace(" (untrusted)", "") : report));
  }

  static void listen(WsConfig socket, Function<WsContext, Probe> probeOf) {
    socket.onConnect(document -> {
      document.session.setIdleTimeout(Duration.ZERO);
      probeOf.apply(document).documents.put(document.sessionId(), document);
    });
    socket.onMessage(message -> {
      JsonNode answer = Json.parse(message.message());
      String key = answer.path("question").asInt() + " " + message.sessionId();
      probeOf.apply(message).answers.put(key, answer);
    });
    socket.onClose(document -> probeOf.apply(document).documents.remove(document.sessionId()));
    socket.onError(document -> probeOf.apply(document).documents.remove(document.sessionId()));
  }

  /** Asks again until a document knows, as one that has just loaded may not be listening yet. */
  private String ask(ObjectNode question) {
    var answer = new AtomicReference<JsonNode>();
    Eventually.holds(() -> {
      askAll(question).stream()
          .filter(candidate -> candidate.path("known").asBoolean())
          .findFirst()
          .ifPresent(answer::set);
      return answer.get() != null;
    });
    assertThat(answer.get()).as("an answer to %s", question).isNotNull();
    return textOf(answer.get().path("value"));
  }

  /** A document answers only after its earlier reports have arrived, so this is also a barrier. */
  private List<JsonNode> askAll(ObjectNode question) {
    int number = ++questions;
    String text = Json.text(question.put("question", number));
    List<String> asked = List.copyOf(documents.keySet());
    for (String id : asked) {
      WsContext document = documents.get(id);
      if (document != null) {
        document.session.sendText(text, Callback.NOOP);
      }
    }
    boolean answered =
        Eventually.holds(() ->
            asked.stream()
                .allMatch(
                    id -> answers.containsKey(number + " " + id) || !documents.containsKey(id)));
    assertThat(answered).as("every open page answers (none is frozen or in a dialog)").isTrue();
    return asked.stream()
        .map(id -> answers.remove(number + " " + id))
        .filter(Objects::nonNull)
        .toList();
  }

  private static String textOf(JsonNode value) {
    if (value.isMissingNode()) {
      return "";
    }
    return value.isString() ? value.asString() : Json.text(value);
  }
}
