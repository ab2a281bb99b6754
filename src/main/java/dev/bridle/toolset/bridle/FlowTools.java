package dev.bridle.toolset.bridle;

import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.Flow;
import dev.bridle.flow.Library;
import dev.bridle.server.Tool;
import dev.bridle.server.ToolCall;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** The saved flows that say {@code tool: true}, each as a tool with its own parameters. */
record FlowTools(Path dataDirectory) {
  private static final String PREFIX = "flow_";

  List<Tool> of(Caller caller) {
    try {
      return libraryOf(caller).list().stream().flatMap(entry -> toolOf(entry).stream()).toList();
    } catch (Failure _) {
      // The call that names such a workspace is told what is wrong with it.
      return List.of();
    }
  }

  /** The {@code flow} call that this one stands for, or else itself. */
  static ToolCall plain(ToolCall call) {
    if (!call.tool().startsWith(PREFIX)) {
      return call;
    }
    ObjectNode arguments =
        Json.object()
            .put("action", "run")
            .put("name", call.tool().substring(PREFIX.length()))
            .set("params", call.arguments());
    return new ToolCall(
        "flow",
        arguments,
        call.caller(),
        call.cancellation(),
        call.progress(),
        call.consent(),
        call.arrivedNanos());
  }

  private Library libraryOf(Caller caller) {
    return Library.of(
        dataDirectory,
        caller.subject(),
        Objects.requireNonNullElse(caller.workspace(), caller.defaultWorkspace()).strip());
  }

  private static Optional<Tool> toolOf(Library.Entry entry) {
    try {
      Flow flow = entry.read().flow();
      String description =
          flow.description().isBlank()
              ? "Run the saved browser flow " + flow.name() + "."
              : flow.description();
      return Optional.of(
              new Tool(
                  PREFIX + flow.name(),
                  description,
                  flow.parameters(),
                  flow.parameters(),
                  Json.object().put("type", "object"),
                  List.of(),
                  Set.of(Tool.Trait.DESTRUCTIVE)))
          .filter(_ -> flow.json().path("tool").asBoolean(false));
    } catch (Failure _) {
      return Optional.empty();
    }
  }
}
