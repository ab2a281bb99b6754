package dev.bridle.cli;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.cli.daemon.BackgroundServer;
import dev.bridle.cli.daemon.Connection;
import dev.bridle.cli.daemon.ServerRecord;
import dev.bridle.config.Given;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** {@code bridle <tool>}: one REST call to the running server. */
record ToolCommand(Settings settings, List<Given> flags, Terminal terminal) {
  int run(String tool, ObjectNode arguments, boolean asJson) throws IOException {
    ToolsSetting.requireOwn(settings, tool);
    JsonNode reply = call(tool, arguments);
    JsonNode error = reply.path("error");
    String code = error.path("code").asString("");
    if (asJson) {
      terminal.print(Json.text(reply));
    } else if (error.isMissingNode()) {
      terminal.print(reply.path("text").asString(""));
    } else {
      terminal.err().println(code + ": " + error.path("message").asString(""));
    }
    if (error.isMissingNode()) {
      return Exit.OK;
    }
    return code.equals(ErrorCode.INVALID_ARGUMENT.name()) ? Exit.BAD_USAGE : Exit.FAILED;
  }

  private JsonNode call(String tool, ObjectNode arguments) throws IOException {
    try (Connection connection = connect()) {
      compareSettings(connection.server());
      return connection.post("/v1/" + tool, arguments).json();
    } catch (Failure failure) {
      ObjectNode reply = Json.object();
      reply.putObject("error").put("code", failure.code().name()).put("message", failure.message());
      return reply;
    }
  }

  private Connection connect() throws IOException {
    Optional<Connection> running = Connection.open(settings.get(Keys.DATA_DIR));
    if (running.isPresent()) {
      return running.get();
    }
    Offers.checkExposure(settings);
    BrowserSetup.ensure(settings, terminal);
    return BackgroundServer.start(settings, terminal.environment());
  }

  /** A flag that cannot take effect stops the call; a variable or a file's key gets a warning. */
  private void compareSettings(ServerRecord server) {
    for (Setting<?> setting : Keys.all()) {
      Optional<String> source = settings.source(setting);
      if (source.isEmpty() || server.agreesOn(setting, settings)) {
        continue;
      }
      String cause =
          "The server at %s runs with another %s than %s gives."
              .formatted(server.url(), setting.key(), source.get());
      String nextStep = "To restart it, which closes its browsers, first run: bridle stop";
      if (flags.stream().anyMatch(flag -> flag.setting().key().equals(setting.key()))) {
        throw new UsageError(cause, nextStep);
      }
      terminal.note(cause + " " + nextStep);
    }
  }
}
