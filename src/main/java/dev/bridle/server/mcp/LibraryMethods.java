package dev.bridle.server.mcp;

import static dev.bridle.server.mcp.RpcError.INVALID_PARAMS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.WireJson;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Prompt;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Skill;
import dev.bridle.server.library.Viewer;
import java.util.Base64;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers one request for resources, prompts or skills. */
record LibraryMethods(Library library, Request request, Revision revision) {

  /** Empty if the method is none of these, or the library has nothing of its kind. */
  Optional<Answer> answer(Caller caller) {
    String method = request.method();
    boolean offered =
        (method.startsWith("resources/") && library.hasResources())
            || (method.startsWith("prompts/") && !library.prompts().isEmpty())
            || (method.startsWith("skills/") && !library.skills().isEmpty());
    if (!offered) {
      return Optional.empty();
    }
    return switch (method) {
      case "resources/list" -> list("resources", resources());
      case "resources/templates/list" -> list("resourceTemplates", templates());
      case "resources/read" -> {
        String uri = text("uri");
        yield Optional.of(Answer.later(cancellation -> read(uri, caller, cancellation)));
      }
      case "prompts/list" -> list("prompts", prompts());
      case "prompts/get" -> now(Results.complete(prompt(), revision));
      case "skills/list" ->
          list("skills", Json.array().addAll(library.skills().stream().map(Skill::entry).toList()));
      case "skills/get" -> now(Results.cacheable(Json.object().set("skill", skill()), revision));
      default -> Optional.empty();
    };
  }

  static String textOf(JsonNode data) {
    return new String(WireJson.write(data), UTF_8);
  }

  private Optional<Answer> list(String field, ArrayNode entries) {
    request.requireFirstPage();
    return now(Results.cacheable(Json.object().set(field, entries), revision));
  }

  private Optional<Answer> now(ObjectNode result) {
    return Optional.of(Answer.of(request.response(result)));
  }

  private ArrayNode resources() {
    ArrayNode entries = Json.array();
    for (Resource resource : library.listed()) {
      if (resource.plainUri() != null) {
        describe(resource, entries.addObject().put("uri", resource.plainUri()));
      }
    }
    return entries;
  }

  private ArrayNode templates() {
    ArrayNode entries = Json.array();
    for (Resource resource : library.resources()) {
      if (resource.listed() && resource.isTemplate()) {
        describe(resource, entries.addObject().put("uriTemplate", resource.uri()));
      }
    }
    return entries;
  }

  private static void describe(Resource resource, ObjectNode entry) {
    entry.put("name", resource.name()).put("description", resource.description());
    if (resource.mimeType() != null) {
      entry.put("mimeType", resource.mimeType());
    }
  }

  private ObjectNode read(String uri, Caller caller, Cancellation cancellation) {
    Content content;
    try {
      content = library.read(uri, caller, cancellation);
    } catch (RuntimeException | Error e) {
      Failure failure = Faults.explain(e, "reading a resource");
      return RpcError.unread(uri, failure, revision).response(request.id());
    }
    ObjectNode result = Json.object();
    ObjectNode part =
        result.putArray("contents").addObject().put("uri", uri).put("mimeType", content.mimeType());
    switch (content) {
      case Content.Data(var value) -> part.put("text", textOf(value));
      case Content.Text(var _, var text) -> part.put("text", text);
      case Content.Bytes(var _, var bytes) ->
          part.put("blob", Base64.getEncoder().encodeToString(bytes));
    }
    Viewer viewer = library.viewer();
    if (viewer != null && viewer.uri().equals(uri.strip())) {
      part.set("_meta", new ShowTool(viewer).pageMeta());
    }
    return request.response(Results.fleeting(result, revision));
  }

  private ArrayNode prompts() {
    ArrayNode entries = Json.array();
    for (Prompt prompt : library.prompts()) {
      ArrayNode arguments =
          entries
              .addObject()
              .put("name", prompt.name())
              .put("description", prompt.description())
              .putArray("arguments");
      for (Prompt.Argument argument : prompt.arguments()) {
        arguments
            .addObject()
            .put("name", argument.name())
            .put("description", argument.description())
            .put("required", argument.required());
      }
    }
    return entries;
  }

  private ObjectNode prompt() {
    String name = text("name");
    String known = library.prompts().stream().map(Prompt::name).collect(joining(", "));
    Prompt prompt =
        library.prompts().stream()
            .filter(each -> each.name().equals(name))
            .findAny()
            .orElseThrow(() -> unknown("prompt", name, known));
    ObjectNode result = Json.object().put("description", prompt.description());
    ObjectNode content =
        result.putArray("messages").addObject().put("role", "user").putObject("content");
    try {
      content.put("type", "text").put("text", prompt.text(request.params().path("arguments")));
    } catch (Failure e) {
      throw new RpcError(INVALID_PARAMS, e.text());
    }
    return result;
  }

  private ObjectNode skill() {
    String uri = text("uri");
    String known = library.skills().stream().map(Skill::uri).collect(joining(", "));
    return library.skills().stream()
        .filter(skill -> skill.uri().equals(uri))
        .findAny()
        .orElseThrow(() -> unknown("skill", uri, known))
        .entry();
  }

  private String text(String parameter) {
    return request
        .params()
        .path(parameter)
        .stringValueOpt()
        .orElseThrow(() ->
            new RpcError(
                INVALID_PARAMS,
                "The request has no %1$s. Give params.%1$s as a string.".formatted(parameter)));
  }

  private static RpcError unknown(String kind, String name, String known) {
    return new RpcError(
        INVALID_PARAMS,
        "There is no %s %s. Use one of: %s.".formatted(kind, Faults.quote(name), known));
  }
}
