package dev.bridle.toolset.admin;

import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static io.javalin.http.HandlerType.PUT;

import dev.bridle.action.Arguments;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
import dev.bridle.server.Refusal;
import dev.bridle.server.http.Route;
import dev.bridle.text.Concealed;
import io.javalin.http.HandlerType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's flows, in whichever toolset's words each is written. */
record FlowRoutes(Office office) {
  private record Understood(Dialect dialect, List<String> warnings) {}

  List<Route> routes() {
    return List.of(
        Endpoints.ofWorkspace(GET, "/flows", (at, _) -> list(at)),
        ofFlow(GET, "", (at, name, _) -> read(office.library(at).get(name))),
        ofFlow(PUT, "", this::save),
        ofFlow(
            DELETE,
            "",
            (at, name, _) ->
                Json.object().put("name", name).put("deleted", office.library(at).delete(name))),
        ofFlow(POST, "/move", this::move),
        ofFlow(POST, "/runs", this::run));
  }

  private interface Answer {
    JsonNode to(Address at, String name, ObjectNode body);
  }

  private static Route ofFlow(HandlerType method, String path, Answer answer) {
    return Endpoints.ofWorkspace(
        method,
        "/flows/{name}" + path,
        (at, http) -> answer.to(at, Library.checked(http.pathParam("name")), Endpoints.body(http)));
  }

  ObjectNode list(Address at) {
    List<ObjectNode> flows =
        office.library(at).list().stream().map(Library.Entry::summary).toList();
    ObjectNode json = Json.object().put("workspace", at.name()).put("count", flows.size());
    return json.set("flows", Json.array().addAll(flows));
  }

  /** A spoilt file is given too, since the editor is where it gets mended. */
  private static JsonNode read(Library.Entry entry) {
    return entry.summary().put("yaml", Concealed.mask(entry.text()));
  }

  private JsonNode save(Address at, String name, ObjectNode body) {
    String yaml = Endpoints.text(body, "yaml");
    List<String> warnings = understand(at, FlowText.parse(yaml)).warnings();
    refuseSecrets(yaml);
    ObjectNode saved = office.library(at).save(name, yaml).summary().put("saved", true);
    warnings.forEach(saved.putArray("warnings")::add);
    return saved;
  }

  /** {@code to} is {@code global}, or the name of a workspace of the same subject. */
  private JsonNode move(Address at, String name, ObjectNode body) {
    Library.Entry entry = office.library(at).get(name);
    Address from = place(at, entry.workspace());
    Address to = place(at, Endpoints.text(body, "to").strip());
    Library target = office.library(to);
    if (target.find(name).filter(there -> there.workspace().equals(to.name())).isPresent()) {
      throw new Refusal(
          409,
          ErrorCode.INVALID_ARGUMENT,
          "%s has a flow %s already.".formatted(to.name(), name),
          "Delete that one first, or choose another place.");
    }
    ObjectNode moved = target.save(name, entry.text()).summary();
    office.library(from).delete(name);
    return moved.put("moved", true).put("from", from.name()).put("to", to.name());
  }

  private JsonNode run(Address at, String name, ObjectNode body) {
    Arguments.require(
        !at.name().equalsIgnoreCase(Library.GLOBAL),
        "global is a library, and has no browser.",
        "Run the flow in a workspace.");
    Dialect dialect = understand(at, office.library(at).get(name).read()).dialect();
    return dialect.run(office.caller(at), name, Endpoints.object(body, "params"));
  }

  /**
   * Of toolsets that all refuse a flow, the one that finds least wrong is likeliest to be meant.
   */
  private Understood understand(Address at, FlowText flow) {
    List<Failure> refusals = new ArrayList<>();
    for (Dialect dialect :
        Stream.concat(Stream.of(office.dialect(at)), office.dialects().stream())
            .distinct()
            .toList()) {
      try {
        return new Understood(dialect, dialect.check(flow).warnings());
      } catch (Failure e) {
        refusals.add(e);
      }
    }
    throw Collections.min(refusals, Comparator.comparingLong(e -> e.message().lines().count()));
  }

  private static Address place(Address at, String workspace) {
    return workspace.equalsIgnoreCase(Library.GLOBAL)
        ? new Address(Caller.OWNER, Library.GLOBAL)
        : new Address(at.subject(), workspace);
  }

  static void refuseSecrets(String text) {
    if (Concealed.isIn(text)) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The flow holds the value of a stored secret.",
          "Name the secret in the step's argument secret.");
    }
  }
}
