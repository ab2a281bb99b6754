package dev.bridle.toolset.profiles;

import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.capture.Pdf;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.managed.Artifacts;
import dev.bridle.managed.Event;
import dev.bridle.managed.LiveSession;
import dev.bridle.managed.Views;
import dev.bridle.page.Target;
import dev.bridle.page.input.Chord;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Translates one order into the engine's steps, and notes what they gave in its result and its
 * event.
 */
final class Steps {
  private static final Duration TIME_TO_ACT = Order.TIME_TO_ACT;

  private static final Duration TIME_FOR_REF = Duration.ofSeconds(2);

  private static final Pattern START_TAG = Pattern.compile("^<(?:[^>\"]++|\"[^\"]*+\")*+>");

  /** After these nothing was done, so another target may be tried. */
  static final Set<ErrorCode> MISSED =
      Set.of(
          ErrorCode.NOT_FOUND,
          ErrorCode.STALE_REF,
          ErrorCode.NOT_VISIBLE,
          ErrorCode.COVERED,
          ErrorCode.DISABLED,
          ErrorCode.NOT_EDITABLE);

  private final Order order;
  private final LiveSession session;
  private final Artifacts artifacts;
  private final Call call;
  private final Duration patience;
  private final Event event;
  private final ObjectNode result;

  Steps(
      Order order,
      LiveSession session,
      Artifacts artifacts,
      Call call,
      Event event,
      ObjectNode result) {
    this.order = order;
    this.session = session;
    this.artifacts = artifacts;
    this.call = call;
    this.patience = order.patience(session.record().config());
    this.event = event;
    this.result = result;
  }

  /** The picture alone. */
  byte[] preview() {
    return picture(null, call);
  }

  void perform() {
    ObjectNode fields = order.fields();
    switch (order.type()) {
      case "goto" -> navigate();
      case "click" -> act("click", Json.object().set("button", fields.get("button")));
      case "hover" -> act("hover", Json.object());
      case "type" -> type(fields.path("text").asString(""));
      case "press" -> press(fields.path("key").asString(""));
      case "wait" -> await();
      case "scroll" -> scroll();
      case "snapshot" -> snapshot();
      case "extract" -> extract();
      case "screenshot" ->
          keep(
              fields.path("imageType").asString("png"),
              isAimed() ? aimed(this::picture) : picture(null, call));
      case "pdf" ->
          keep(
              "pdf",
              new Views(call)
                  .pdf(
                      Pdf.Format.valueOf(
                          fields.path("format").asString("A4").toUpperCase(Locale.ROOT)),
                      order.is("landscape"),
                      fields.path("printBackground").asBoolean(true),
                      TIME_TO_ACT));
      default -> throw new IllegalArgumentException(order.type());
    }
  }

  private void navigate() {
    String until = order.fields().path("waitUntil").asString("load");
    ObjectNode arguments =
        Json.object().put("url", order.url()).put("timeout_ms", patience.toMillis());
    if (!until.equals("domcontentloaded")) {
      arguments.put("wait_until", until.equals("load") ? "load" : "network_idle");
    }
    call.run("navigate", arguments);
  }

  private void type(String text) {
    event.withTyped("text", text);
    ObjectNode keys = Json.object().put("text", text).set("delay_ms", order.fields().get("delay"));
    aimed((target, patient) -> {
      if (order.is("clear")) {
        step(patient, "fill", Json.object().put("target", target).put("value", ""));
      }
      return text.isEmpty()
          ? step(patient, "expect", Json.object().put("target", target))
          : step(patient, "type", keys.put("target", target));
    });
  }

  /** Single characters could spell a password. */
  private void press(String key) {
    Chord chord = Chord.parse(key);
    if (chord.key().matches("(?s).") && List.of("Shift").containsAll(chord.modifiers())) {
      event.withTyped("key", chord.key());
    } else {
      event.with("key", key);
    }
    act("press", Json.object().put("key", key));
  }

  private void await() {
    if (order.fields().has("ms")) {
      event.with("ms", order.fields().path("ms"));
      call.run("pause", Json.object().set("ms", order.fields().path("ms")));
    }
    String state = order.fields().path("state").asString("visible");
    if (order.selector().isPresent()) {
      event.with("state", state);
      Call patient = call.until(call.deadline().patientFor(patience));
      if (state.endsWith("tached")) {
        new Views(patient)
            .awaitPresence(Target.parse(order.selector().get()), state.equals("attached"), time());
      } else {
        step(
            patient,
            "expect",
            Json.object().put("target", order.selector().get()).put("state", state));
      }
    }
  }

  private void scroll() {
    if (isAimed()) {
      act("scroll", Json.object());
      return;
    }
    scrollBy("x", "right", "left");
    scrollBy("y", "down", "up");
  }

  private void scrollBy(String axis, String forth, String back) {
    long pixels = Math.round(order.fields().path(axis).asDouble(0));
    if (pixels != 0) {
      event.with(axis, order.fields().path(axis));
      step(
          call,
          "scroll",
          Json.object()
              .put("direction", pixels > 0 ? forth : back)
              .put("amount", Math.abs(pixels)));
    }
  }

  private void extract() {
    // A failure has the list too.
    ArrayNode values = result.putArray("values");
    boolean html = order.fields().path("mode").asString("").equals("html");
    ObjectNode arguments =
        Json.object()
            .put("format", html ? "html" : "text")
            .put("all", order.is("multiple"))
            .put("hidden", true)
            .put("attribute", order.wantsAttribute() ? order.text("attribute") : null);
    event.with("mode", order.fields().path("mode").asString("text"));
    if (order.asksModel()) {
      arguments
          .put("instruction", order.text("instruction"))
          .set("schema", order.fields().get("schema"))
          .set("temperature", session.record().temperature());
    }
    ObjectNode read = Shape.write(act("read", arguments).result());
    if (read.has("data")) {
      result.set("data", read.path("data"));
    }
    for (JsonNode value :
        order.is("multiple") ? read.path("items") : Json.array().add(read.get("content"))) {
      values.add(html && value.isString() ? Json.orNull(inner(value.asString())) : value);
    }
  }

  private static String inner(String outer) {
    String rest = START_TAG.matcher(outer).replaceFirst("");
    return rest.substring(0, Math.max(0, rest.lastIndexOf("</")));
  }

  private byte[] picture(@Nullable String target, Call patient) {
    JsonNode quality = order.fields().path("quality");
    return new Views(patient)
        .picture(
            target == null ? null : Target.parse(target),
            order.is("fullPage"),
            ImageFormat.valueOf(
                order.fields().path("imageType").asString("png").toUpperCase(Locale.ROOT)),
            quality.isNumber() ? quality.asInt() : null,
            time());
  }

  private void keep(String extension, byte[] bytes) {
    Artifacts.Artifact artifact = artifacts.keep(session.record(), extension, bytes);
    event.made(artifact);
    result.set("artifact", artifact.toJson());
  }

  void snapshot() {
    Views.Page page = new Views(call).page(TIME_TO_ACT);
    result.put("pageTitle", page.title()).put("ariaSnapshot", page.yaml());
  }

  private boolean isAimed() {
    return order.ref().isPresent() || order.selector().isPresent();
  }

  private Reply<?> act(String action, ObjectNode arguments) {
    return aimed((target, patient) -> step(patient, action, arguments.put("target", target)));
  }

  private <T> T aimed(BiFunction<String, Call, T> work) {
    Optional<String> ref = order.ref();
    if (ref.isPresent() && order.selector().isPresent()) {
      try {
        return work.apply(
            ref.get(),
            call.until(
                call.deadline().patientFor(Collections.min(List.of(patience, TIME_FOR_REF)))));
      } catch (Failure e) {
        if (!MISSED.contains(e.code())) {
          throw e;
        }
      }
    }
    return work.apply(
        order.selector().or(() -> ref).orElseThrow(),
        call.until(call.deadline().patientFor(patience)));
  }

  private Reply<?> step(Call patient, String action, ObjectNode arguments) {
    return patient.run(
        action,
        arguments.put("timeout_ms", Math.min(time().toMillis(), Duration.ofHours(1).toMillis())));
  }

  private Duration time() {
    return order.time(session.record().config(), call.settings());
  }
}
