package dev.bridle.cli;

import dev.bridle.base.Json;
import dev.bridle.cli.daemon.Connection;
import dev.bridle.cli.daemon.Registration;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** {@code bridle stop}: returns once the server has closed its browsers. */
final class StopCommand {
  private StopCommand() {}

  static int run(Settings settings, Terminal terminal) throws IOException {
    Path directory = settings.get(Keys.DATA_DIR);
    Optional<Connection> running = Connection.open(directory);
    if (running.isEmpty()) {
      terminal.print("No server is running in " + directory + ".");
      return Exit.OK;
    }
    try (Connection connection = running.get()) {
      if (connection.post("/shutdown", Json.object()).isSuccess()
          && Registration.awaitRelease(directory)) {
        terminal.print("Stopped the server at " + connection.server().url() + ".");
        return Exit.OK;
      }
      terminal.note("The server did not stop. End it with: kill " + connection.server().pid());
      return Exit.FAILED;
    }
  }
}
