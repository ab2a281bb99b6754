package dev.bridle.server.console;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.AuthKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.file.FileUri;
import dev.bridle.file.Listings;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.server.Faults;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Viewer;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Chooses the component for a resource, and gives it its data. All is read through the library, so
 * a caller is shown only what it may read.
 */
record Showcase(String uri, Library library, Cabinet cabinet, Settings settings) implements Viewer {
  private static final int MOST_CHARACTERS = 100_000;

  @Override
  public List<String> origins() {
    return settings
        .find(AuthKeys.PUBLIC_BASE_URL)
        .map(url -> url.getScheme() + "://" + url.getRawAuthority())
        .stream()
        .toList();
  }

  @Override
  public ToolResult show(String given, Caller caller, Cancellation cancellation) {
    String address = given.strip();
    Optional<FileUri> file = FileUri.parse(address);
    // Of a file only the entry is shown, so its bytes are not read.
    Content content =
        library.read(file.map(at -> at.section().uri()).orElse(address), caller, cancellation);
    JsonNode read =
        switch (content) {
          case Content.Data(var value) -> value;
          case Content.Text(var type, var text) ->
              Json.object().put("mime_type", type).put("text", text);
          case Content.Bytes _ -> throw new IllegalStateException("Only files are bytes");
        };
    String component = file.map(Showcase::componentOf).orElseGet(() -> componentOf(address));
    JsonNode data =
        file.map(at -> files(at, cabinet.of(caller.subject(), read.path("workspace").asString())))
            .orElse(read);
    ObjectNode fields =
        Json.object().put("component", component).put("uri", address).set("data", data);
    int length = Json.text(fields).length();
    if (length > MOST_CHARACTERS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "%s is too large to show: %d characters, of %d at most."
              .formatted(Faults.quote(address), length, MOST_CHARACTERS),
          "Show one of its items, or filter it.");
    }
    // A read takes the workspace's news along, and the model sees only this line.
    String notes =
        read.path("notes")
            .valueStream()
            .map(note -> " " + Foreign.NOTE + note.asString("").replace('\n', ' '))
            .collect(Collectors.joining());
    return new ToolResult(
        "Showing " + Faults.quote(address) + " to the user." + notes, fields, null, true);
  }

  /** In one form, whichever toolset lists them. */
  private static JsonNode files(FileUri at, WorkspaceFiles files) {
    return Concealed.maskFields(
        at.name() == null
            ? Listings.of(files, at.section(), false).without("browser")
            : Listings.entry(
                files, files.find(at.section().uri() + "/" + FileUri.encode(at.name()))));
  }

  private static String componentOf(FileUri at) {
    return at.name() != null
        ? "file"
        : at.section() == WorkspaceFiles.Section.FILES ? "files" : "folder";
  }

  private static String componentOf(String address) {
    // What stands for one item of a list becomes a star.
    return switch (address
        .replaceFirst("/?(\\?.*)?$", "")
        .replaceFirst("^(\\w+://[^/]+)/.+", "$1/*")) {
      case "workspace://current" -> "context";
      case "workspace://site-data" -> "sites";
      case "workspace://site-data/*" -> "site";
      case "workspace://console" -> "console";
      case "workspace://network" -> "network";
      case "workspace://network/*" -> "request";
      case "flow://flows" -> "flows";
      case "flow://flows/*" -> "flow";
      case "secret://secrets" -> "secrets";
      default -> "document";
    };
  }
}
