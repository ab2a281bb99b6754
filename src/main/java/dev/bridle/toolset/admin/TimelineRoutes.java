package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;

import dev.bridle.action.Arguments;
import dev.bridle.action.Journal;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.file.FileUri;
import dev.bridle.file.Listings;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
import dev.bridle.flow.history.Composer;
import dev.bridle.flow.history.History;
import dev.bridle.server.Refusal;
import dev.bridle.server.http.Route;
import dev.bridle.store.Logs;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The steps that were taken in a workspace, from its journal. */
record TimelineRoutes(Office office) {
  private static final int PAGE = 100;

  List<Route> routes() {
    return List.of(
        Endpoints.ofWorkspace(GET, "/timeline", (at, http) -> page(at, http.queryParam("before"))),
        Endpoints.ofWorkspace(
            POST, "/timeline/flow", (at, http) -> save(at, Endpoints.body(http))));
  }

  private JsonNode page(Address at, @Nullable String before) {
    Arguments.require(
        before == null || before.matches("\\d{1,18}"),
        "before is not a number.",
        "Give that of a step.");
    List<Logs.Entry> entries =
        entries(at, before == null ? Long.MAX_VALUE : Long.parseLong(before), PAGE + 1);
    ObjectNode json =
        Json.object()
            .put("on", office.engine().journal().isOn())
            .put("more", entries.size() > PAGE);
    return json.set(
        "steps",
        Json.array().addAll(entries.stream().limit(PAGE).map(entry -> step(at, entry)).toList()));
  }

  private ObjectNode step(Address at, Logs.Entry entry) {
    ObjectNode step =
        Json.object().put("number", entry.number()).setAll((ObjectNode) entry.value());
    step.put("repeatable", History.isStep(step, true));
    try {
      JsonNode element = opened(at, step, Journal.FOOTPRINT).path("target");
      if (element.has("name")) {
        step.put(
            "element",
            element.path("role").asString("")
                + " "
                + Texts.quote(element.path("name").asString("")));
      }
      JsonNode told = opened(at, step, Journal.TOLD);
      step.put("text", told.path("text").asString(""));
      FileUri.parse(told.path("file").asString(""))
          .flatMap(uri ->
              uri.name() == null
                  ? Optional.empty()
                  : office.files(at).find(uri.section(), uri.name()))
          .ifPresent(file -> step.set("file", Listings.entry(office.files(at), file)));
    } catch (Failure e) {
      step.put("text", e.message()).put("repeatable", false);
    }
    return step.without(List.of(Journal.FOOTPRINT, Journal.TOLD));
  }

  private JsonNode save(Address at, ObjectNode body) {
    String name = Library.checked(Endpoints.text(body, "name"));
    long from = body.path("from").asLong(0);
    long to = body.path("to").asLong(0);
    Arguments.require(
        from >= 1 && from <= to && to - from < FlowCheck.MOST_STEPS && to < Long.MAX_VALUE,
        "from and to are not a range of up to " + FlowCheck.MOST_STEPS + " steps.",
        "Give the numbers of its first and last.");
    Library library = office.library(at);
    if (library.find(name).filter(known -> !known.shared()).isPresent()) {
      throw new Refusal(
          409,
          ErrorCode.INVALID_ARGUMENT,
          "There is a flow " + name + " already.",
          "Choose another name.");
    }
    Composer.Composed composed =
        new Composer(Endpoints.object(body, "params")).compose(repeatable(at, from, to));
    ObjectNode document = Json.object().put("name", name);
    if (!body.path("description").asString("").isBlank()) {
      document.put("description", body.path("description").asString().strip());
    }
    FlowRoutes.refuseSecrets(Json.text(document.setAll(composed.document())));
    FlowCheck.Checked checked = office.dialects().getLast().check(FlowText.of(document));
    ObjectNode saved = library.save(checked.flow()).summary().put("saved", true);
    Stream.concat(composed.warnings().stream(), checked.warnings().stream())
        .forEach(saved.putArray("warnings")::add);
    return saved;
  }

  /** Oldest first, with their footprints opened. */
  private List<JsonNode> repeatable(Address at, long from, long to) {
    List<JsonNode> steps = new ArrayList<>();
    for (Logs.Entry entry : entries(at, to + 1, (int) (to - from + 1))) {
      if (entry.number() >= from && History.isStep(entry.value(), steps.isEmpty())) {
        steps.addFirst(
            ((ObjectNode) entry.value())
                .set(Journal.FOOTPRINT, opened(at, entry.value(), Journal.FOOTPRINT)));
      }
    }
    Arguments.require(
        !steps.isEmpty(),
        "The range has no step that a flow could repeat.",
        "Choose steps that acted on a page, and succeeded.");
    return steps;
  }

  private List<Logs.Entry> entries(Address at, long before, int most) {
    return office
        .engine()
        .journal()
        .before(office.roster().store(), at.stored(), before, most, Office.soon());
  }

  private JsonNode opened(Address at, JsonNode entry, String part) {
    return entry.has(part)
        ? office.roster().seal().open(entry.path(part), part + " " + at.stored())
        : Json.object();
  }
}
