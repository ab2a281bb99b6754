package dev.bridle.toolset.workspace;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.server.Faults;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Lookup;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Skill;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** What an MCP client can read: the operations that are resources. */
final class Shelf {
  static final Skill SKILL =
      new Skill(
          "selenium-flow",
          Stream.of(
                  "WORKSPACES",
                  "READING_PAGES",
                  "INTERACTION",
                  "TROUBLESHOOTING",
                  "CONFIGURATION",
                  "FLOWS",
                  "SECRETS",
                  "SITE_DATA")
              .map(topic -> "references/" + topic + ".md")
              .toList());

  private final Runner runner;

  Shelf(Runner runner) {
    this.runner = runner;
  }

  Library library(boolean withSkill) {
    List<Resource> resources = new ArrayList<>(Operations.resources().map(this::resource).toList());
    resources.add(Resource.unlisted("session://{+rest}", Shelf::retired));
    return new Library(resources, Prompts.ALL, withSkill ? List.of(SKILL) : List.of(), true);
  }

  private Resource resource(Described<?> operation) {
    Offered offered = operation.offered();
    return Resource.of(
        offered.uri(),
        offered.name(),
        offered.summary(),
        offered.bytes() ? null : Content.JSON,
        lookup -> read(operation, lookup));
  }

  private Content read(Described<?> operation, Lookup lookup) {
    ObjectNode arguments = Json.object();
    lookup.variables().forEach(arguments::put);
    var request =
        new ToolCall(
            operation.offered().name(),
            arguments,
            lookup.caller(),
            lookup.cancellation(),
            Progress.IGNORED);
    ToolResult result = runner.accept(operation, request, false).run();
    Image shown = result.image();
    return shown == null
        ? new Content.Data(result.fields())
        : new Content.Bytes(shown.mimeType(), Base64.getDecoder().decode(shown.base64()));
  }

  private static Content retired(Lookup lookup) {
    throw Errors.ofStep(
        new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "session:// is retired.",
            "Read " + Faults.quote("workspace://" + lookup.get("rest")) + " in its place."));
  }
}
