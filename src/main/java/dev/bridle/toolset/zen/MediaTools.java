package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.FIREFOX;
import static dev.bridle.toolset.zen.ZenTool.Kind.ACTS;
import static dev.bridle.toolset.zen.ZenTool.Kind.MOVES;
import static dev.bridle.toolset.zen.ZenTool.Kind.READS;

import dev.bridle.base.Json;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Finding controls, and working players. */
final class MediaTools {
  private static final Param SELECTOR =
      Param.text("selector", "A ref (@e3), xpath=, or CSS that matches exactly one element.");
  private static final Param WAIT =
      Param.integer("waitTimeoutMs", 0, 30_000, "How long the effect may take to show.")
          .orElse(5000);

  /** A player's state. What the player does not know is null. */
  private static final List<String> STATE =
      List.of(
          "ref",
          "kind",
          "observedAt",
          "currentTime",
          "duration",
          "fraction",
          "paused",
          "ended",
          "seeking",
          "readyState",
          "networkState",
          "muted",
          "volume",
          "playbackRate",
          "seekable",
          "width",
          "height",
          "hasPoster",
          "errorCode");

  private MediaTools() {}

  static List<ZenTool> all() {
    return List.of(
        tool(
            "locate",
            READS,
            "List candidate elements with refs. It never clicks. Narrow it to the intended item: a page-wide slider role may be the volume.",
            "candidates (ref, role, name, text, attributes, visible), count, truncated",
            MediaTools::locate,
            Param.text("selector", "A ref, xpath= or CSS, which may match many.").orElse("*"),
            Param.text("scope", "The one element to search in."),
            Param.text("text", "Text that it holds."),
            Param.text("role", "Its ARIA role."),
            Param.text("name", "Its accessible name."),
            Param.flag("exact", false, "text and name are whole, and in their letter case."),
            Param.flag("includeHidden", false, "List hidden elements too."),
            Param.integer("limit", 1, 30, "The most to list.").orElse(10)),
        tool(
            "reveal",
            MOVES,
            "Scroll to an element, hover, and wait for controls in it to show. A synthetic pointer may not trigger CSS :hover.",
            "revealed, count, controls, truncated",
            MediaTools::reveal,
            SELECTOR.required(),
            Param.text("controls", "CSS for the controls inside it.").required(),
            WAIT),
        tool(
            "click_at",
            ACTS,
            "Click at fractions of an element's width and height, as on a seek bar. The result proves only dispatch: check the effect.",
            "x, y (pixels of the viewport), synthetic, dispatched",
            MediaTools::clickAt,
            SELECTOR.required(),
            between("x", 0, 1, "From its left edge.").with(schema -> schema.put("default", 0.5)),
            between("y", 0, 1, "From its top edge.").with(schema -> schema.put("default", 0.5))),
        tool(
            "set_range",
            ACTS,
            "Set a native range input.",
            "requestedValue, observedValue, dispatched",
            MediaTools::setRange,
            SELECTOR.required(),
            Param.number("value", "Within its range. The browser moves it to the nearest step.")
                .required()),
        tool(
            "media_state",
            READS,
            "The state of each audio and video element.",
            "media, count, truncated",
            MediaTools::state,
            SELECTOR,
            Param.integer("sampleMs", 0, 3000, "Look twice, this far apart, and add timeAdvanced.")
                .orElse(0)),
        tool(
            "media_seek",
            MOVES,
            "Seek, and check that it took. The player stays paused or playing.",
            "verified, requestedTime, toleranceSeconds, before, after",
            MediaTools::seek,
            SELECTOR.required(),
            between("seconds", 0, 1_000_000_000, "The time. Give this or fraction."),
            between("fraction", 0, 1, "A part of the length."),
            between("toleranceSeconds", 0.01, 2, "How far it may miss.").orElse(1),
            WAIT),
        tool(
            "media_play",
            MOVES,
            "Play. It succeeds only if time advances.",
            "verified, before, after, timeAdvanced",
            (job, refs) ->
                verified(command(job, "play", Json.object()), refs).put("timeAdvanced", true),
            SELECTOR.required(),
            WAIT),
        tool(
            "media_pause",
            MOVES,
            "Pause, and check that it took.",
            "verified, before, after",
            (job, refs) -> verified(command(job, "pause", Json.object()), refs),
            SELECTOR.required()));
  }

  /** Its body fills in the {@code refs} that each of these tools adds. */
  private static ZenTool tool(
      String word,
      ZenTool.Kind kind,
      String summary,
      String gives,
      BiFunction<Job, ObjectNode, ObjectNode> body,
      Param... params) {
    Function<Job, ObjectNode> withRefs =
        job -> {
          ObjectNode refs = Json.object();
          return body.apply(job, refs)
              .set("refs", refs)
              .put("observedAt", System.currentTimeMillis());
        };
    return new ZenTool(
        FIREFOX, word, kind, summary, gives + ", refs, observedAt", withRefs, params);
  }

  private static Param between(String name, double least, double most, String description) {
    return Param.number(name, description)
        .with(schema -> schema.set("minimum", plain(least)).set("maximum", plain(most)));
  }

  /** Without a fraction where it has none. */
  private static JsonNode plain(double number) {
    return Json.parse(
        number == Math.rint(number) ? Long.toString((long) number) : Double.toString(number));
  }

  private static ObjectNode locate(Job job, ObjectNode refs) {
    String selector = job.text("selector");
    ObjectNode arguments =
        job.ref(selector).isPresent()
            ? job.onSelector().put("xpath", ".")
            : job.on("scope").setAll(Job.tests(selector));
    arguments.put("hidden", job.is("includeHidden"));
    Stream.of("text", "role", "name", "exact", "limit")
        .forEach(name -> arguments.set(name, job.argument(name)));
    ObjectNode found = job.run("locate", arguments);
    return listing(
        "candidates",
        found.path("elements"),
        found.path("count").asInt(),
        each -> candidate(each, refs));
  }

  private static ObjectNode reveal(Job job, ObjectNode refs) {
    ObjectNode found =
        job.run(
            "reveal",
            job.onSelector()
                .put("controls", job.text("controls"))
                .set("wait_ms", job.argument("waitTimeoutMs")));
    return Json.object()
        .put("revealed", true)
        .setAll(
            listing(
                "controls",
                found.path("controls"),
                found.path("count").asInt(),
                each -> candidate(each, refs)));
  }

  private static ObjectNode clickAt(Job job, ObjectNode refs) {
    ObjectNode click =
        job.run(
            "click_at", job.onSelector().set("x", job.argument("x")).set("y", job.argument("y")));
    ref(click.path("element"), refs);
    return click.retain("x", "y").put("synthetic", job.isSynthetic()).put("dispatched", true);
  }

  private static ObjectNode setRange(Job job, ObjectNode refs) {
    ObjectNode range = job.run("set_range", job.onSelector().set("value", job.argument("value")));
    ref(range.path("element"), refs);
    return Json.object()
        .set("requestedValue", job.argument("value"))
        .set("observedValue", plain(range.path("value").asDouble()))
        .put("dispatched", true);
  }

  private static ObjectNode state(Job job, ObjectNode refs) {
    ObjectNode found =
        command(job, "state", Json.object().set("sample_ms", job.argument("sampleMs")));
    return listing(
        "media", found.path("media"), found.path("count").asInt(), each -> player(each, refs));
  }

  private static ObjectNode seek(Job job, ObjectNode refs) {
    ObjectNode moved =
        command(
            job,
            "seek",
            Json.object()
                .set("seconds", job.argument("seconds"))
                .set("fraction", job.argument("fraction"))
                .set("tolerance", job.argument("toleranceSeconds")));
    return verified(moved, refs)
        .set("requestedTime", plain(moved.path("seconds").asDouble()))
        .set("toleranceSeconds", job.argument("toleranceSeconds"));
  }

  private static ObjectNode command(Job job, String action, ObjectNode more) {
    return job.run(
        "media",
        job.onSelector()
            .setAll(more)
            .put("action", action)
            .set("wait_ms", job.argument("waitTimeoutMs")));
  }

  private static ObjectNode verified(ObjectNode result, ObjectNode refs) {
    return Json.object()
        .put("verified", true)
        .set("before", player(result.path("before"), refs))
        .set("after", player(result.at("/media/0"), refs));
  }

  private static ObjectNode listing(
      String name, JsonNode items, int count, Function<JsonNode, ObjectNode> form) {
    ObjectNode data = Json.object();
    data.putArray(name).addAll(items.valueStream().map(form).toList());
    return data.put("count", count).put("truncated", count > items.size());
  }

  private static ObjectNode candidate(JsonNode facts, ObjectNode refs) {
    ObjectNode candidate = Json.object().put("ref", ref(facts, refs));
    Stream.of("role", "name", "text", "attributes", "visible")
        .forEach(name -> candidate.set(name, facts.path(name)));
    return candidate;
  }

  private static ObjectNode player(JsonNode facts, ObjectNode refs) {
    ObjectNode state = Json.object();
    STATE.forEach(name ->
        state.set(name, facts.get(name.replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT))));
    if (facts.has("time_advanced")) {
      state.set("timeAdvanced", facts.path("time_advanced"));
    }
    return state.put("ref", ref(facts, refs));
  }

  /** Adds the element to {@code refs}, and gives its ref. */
  private static String ref(JsonNode facts, ObjectNode refs) {
    String ref = facts.path("ref").asString().replace('@', 'e');
    refs.putObject(ref).set("role", facts.path("role")).set("name", facts.path("name"));
    return ref;
  }
}
