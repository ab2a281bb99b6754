package dev.bridle.cli;

import dev.bridle.base.Failure;
import dev.bridle.cli.daemon.BackgroundServer;
import dev.bridle.cli.daemon.Registration;
import dev.bridle.cli.daemon.ServerRecord;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.LockedKeys;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.server.Toolset;
import dev.bridle.server.auth.Credentials;
import dev.bridle.server.http.HttpOptions;
import dev.bridle.server.http.HttpServer;
import dev.bridle.server.http.Offer;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code bridle serve}, typed by a person or started in the background by a tool command. */
final class ServeCommand {
  private static final Duration BACKGROUND_IDLE = Duration.ofHours(1);

  private final Settings settings;
  private final Terminal terminal;
  private final boolean inBackground;
  private final String localKey = ServerRecord.newKey();

  ServeCommand(Settings settings, Terminal terminal) {
    this.settings = settings;
    this.terminal = terminal;
    this.inBackground = terminal.environment().containsKey(BackgroundServer.MARKER);
  }

  int run() throws IOException {
    if (!ToolsSetting.isOwn(settings)) {
      return runApart();
    }
    warnOfLockedSettings();
    Offers.checkExposure(settings);
    Path directory = settings.get(Keys.DATA_DIR);
    try (Shutdown shutdown = new Shutdown()) {
      Optional<Registration> registration = Registration.claim(directory).map(shutdown::closes);
      if (registration.isEmpty()) {
        terminal.note("Another server runs in " + directory + ", and gets the tool commands.");
        if (inBackground) {
          return Exit.OK;
        }
      }
      Offer offer = Offers.of(settings, localKey);
      IdleWatch toolset = shutdown.closes(new IdleWatch(offer.toolset()));
      if (!inBackground) {
        BrowserSetup.ensure(settings, terminal);
      }
      openStore(offer.options().access().keys());
      HttpServer server = shutdown.closes(listen(toolset, offer.options()));
      ServerRecord record = ServerRecord.of(settings, server.port(), localKey);
      if (registration.isPresent()) {
        shutdown.closes(registration.get().announce(record));
      }
      terminal.note(
          "Listening on %s (the console at /, MCP at /mcp, REST under /v1)."
              .formatted(record.url()));
      await(server, toolset, shutdown);
    }
    return Exit.OK;
  }

  /** Such a server has its own credentials, and no door for tool commands. */
  private int runApart() throws IOException {
    try (Shutdown shutdown = new Shutdown()) {
      Offer offer = Offers.of(settings, localKey);
      IdleWatch toolset = shutdown.closes(new IdleWatch(offer.toolset()));
      BrowserSetup.ensure(settings, terminal);
      HttpServer server = shutdown.closes(listen(toolset, offer.options()));
      if (settings.get(Keys.TOOLSET).equals(ZenKeys.TOOLSET)) {
        ZenKeys.notes(settings).forEach(terminal::note);
      }
      if (System.getProperty("user.name", "").equals("root")
          && !ExtensionKeys.isAttached(settings)) {
        terminal.note("For root, Chromium's sandbox is off. Run this as another user.");
      }
      terminal.note(
          "Listening on %s (the %s toolset, at /mcp)."
              .formatted(
                  ServerRecord.of(settings, server.port(), localKey).url(),
                  settings.get(Keys.TOOLSET)));
      await(server, toolset, shutdown);
    }
    return Exit.OK;
  }

  /** Opening takes a while, which would else come out of the first calls' time. */
  private static void openStore(Credentials keys) {
    try {
      var _ = keys.exist();
    } catch (Failure _) {
      // The store is away. The first request says so.
    }
  }

  /** Whoever set one expects a restriction that is not there. */
  private void warnOfLockedSettings() {
    Stream.of(LockedKeys.API_KEYS, LockedKeys.ALLOWED_ORIGINS)
        .flatMap(setting -> settings.source(setting).stream())
        .forEach(
            source -> terminal.note("Without --toolset locked, " + source + " has no effect."));
  }

  private void await(HttpServer server, IdleWatch toolset, Shutdown shutdown) {
    shutdown.closes(() -> server.drain(settings.get(Keys.SERVER_DRAIN)));
    settings
        .find(Keys.SERVER_IDLE)
        .or(() -> inBackground ? Optional.of(BACKGROUND_IDLE) : Optional.empty())
        .ifPresent(limit -> toolset.whenIdleFor(limit, () -> endIdle(shutdown)));
    server.awaitStop();
  }

  private void endIdle(Shutdown shutdown) {
    terminal.note("Stopping: no call came within server.idle.");
    shutdown.close();
  }

  private HttpServer listen(Toolset toolset, HttpOptions options) {
    try {
      return HttpServer.start(toolset, options);
    } catch (Failure failure) {
      if (inBackground && settings.source(Keys.PORT).isEmpty()) {
        return HttpServer.start(toolset, options.onPort(0));
      }
      throw new Failure(
          failure.code(),
          failure.message(),
          "If a tool command started a server there, end it with: bridle stop",
          failure);
    }
  }
}
