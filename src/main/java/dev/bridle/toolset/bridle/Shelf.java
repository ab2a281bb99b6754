package dev.bridle.toolset.bridle;

import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.file.MediaTypes;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Lookup;
import dev.bridle.server.library.Resource;
import dev.bridle.server.library.Skill;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What an MCP client can read. Each resource is a call of a tool, so policy applies to it too. */
record Shelf(Toolset toolset) {
  private static final String FILES = "workspace://files";

  /** {@code part} points into the tool's fields. The template's variables are its arguments. */
  private record Reading(
      String uri, String name, String tool, String action, String part, String description) {}

  private static final List<Reading> READINGS =
      List.of(
          new Reading(
              "workspace://current",
              "current",
              "session",
              "status",
              "",
              "This workspace's browser, page and options. Opens no browser."),
          new Reading(
              FILES,
              "files",
              "files",
              "list",
              "",
              "This workspace's screenshots, PDFs, recordings and downloads."),
          new Reading(
              "workspace://console{?level,pages}",
              "console",
              "capture",
              "console",
              "/console",
              "The console since capture started. level is all, warn or error."),
          new Reading(
              "workspace://network{?filter,pages}",
              "network",
              "capture",
              "network",
              "/network",
              "The requests since capture started. filter is all, failed or xhr."),
          new Reading(
              "workspace://network/{id}",
              "request",
              "capture",
              "request",
              "/request",
              "One captured request, with its headers."),
          new Reading(
              "workspace://site-data",
              "checkpoint",
              "logins",
              "saved",
              "",
              "The checkpoint of this workspace's logins, as counts."),
          new Reading(
              "flow://flows",
              "flows",
              "flow",
              "list",
              "",
              "The saved flows, with their parameters."),
          new Reading(
              "flow://flows/{name}", "flow", "flow", "show", "/document", "One saved flow."),
          new Reading(
              "secret://secrets",
              "secrets",
              "secrets",
              "",
              "",
              "The secrets that fill can type, and where, without their values."));

  Library library(boolean withSkill) {
    List<Resource> resources = new ArrayList<>();
    for (Reading each : READINGS) {
      resources.add(
          Resource.of(
              each.uri(), each.name(), each.description(), Content.JSON, at -> read(each, at)));
    }
    resources.add(
        Resource.of(
            FILES + "/{+path}",
            "file",
            "A file, by the address that a reply gave; or a section.",
            null,
            this::file));
    return new Library(
        resources,
        Prompts.ALL,
        withSkill ? List.of(new Skill("bridle", List.of())) : List.of(),
        false);
  }

  private Content read(Reading reading, Lookup lookup) {
    ObjectNode arguments = Json.object();
    lookup.variables().forEach(arguments::put);
    if (!reading.action().isEmpty()) {
      arguments.put("action", reading.action());
    }
    ObjectNode fields = call(reading.tool(), arguments, lookup);
    JsonNode part = fields.at(reading.part());
    // While capture is off, the fields say that.
    return new Content.Data(part.isMissingNode() ? fields : part);
  }

  private Content file(Lookup lookup) {
    ObjectNode fields = call("files", Json.object().put("file", lookup.uri()), lookup);
    if (!fields.has("content")) {
      return new Content.Data(fields);
    }
    byte[] bytes = Base64.getDecoder().decode(fields.path("content").asString());
    String type = MediaTypes.of(lookup.get("path"));
    return Texts.decode(bytes)
        .filter(_ -> !type.equals("application/pdf"))
        .<Content>map(text -> new Content.Text(type, text))
        .orElseGet(() -> new Content.Bytes(type, bytes));
  }

  /** The fields are whole, so a cursor into the reply's text is of no use. */
  private ObjectNode call(String tool, ObjectNode arguments, Lookup lookup) {
    var call =
        new ToolCall(tool, arguments, lookup.caller(), lookup.cancellation(), Progress.IGNORED);
    return toolset.call(call).fields().without("cursor");
  }
}
