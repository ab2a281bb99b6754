package dev.bridle.cli;

import dev.bridle.config.FileKeys;
import dev.bridle.config.GridKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.server.http.Route;
import dev.bridle.server.monitor.Metrics;
import dev.bridle.server.monitor.Readiness;
import dev.bridle.server.monitor.Readiness.Need;
import dev.bridle.server.monitor.Reading;
import dev.bridle.workspace.Tally;
import dev.bridle.workspace.Workspaces;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Wires {@code /ready} and {@code /metrics} to the workspaces. */
final class Monitoring {
  private final Readiness readiness;
  private final Metrics metrics;

  Monitoring(Settings settings, Workspaces workspaces) {
    String source =
        settings.find(GridKeys.URL).isPresent()
            ? "grid"
            : settings.find(GridKeys.ATTACH).isPresent() ? "attached" : "local";
    List<Need> needs = new ArrayList<>();
    needs.add(new Need("store", StoreKeys.kind(settings), workspaces::probeStore));
    needs.add(new Need("browsers", source, workspaces::probeBrowsers));
    if (FileKeys.usesS3(settings)) {
      needs.add(new Need("files", "s3", workspaces.cabinet()::probe));
    }
    this.readiness = new Readiness(needs);
    this.metrics = new Metrics(readings(settings, workspaces));
  }

  Readiness readiness() {
    return readiness;
  }

  List<Route> routes() {
    return List.of(readiness.route(), metrics.route());
  }

  Toolset.Accepted timed(ToolCall call, Toolset.Accepted accepted) {
    return metrics.timed(call, accepted);
  }

  private static List<Reading> readings(Settings settings, Workspaces workspaces) {
    List<Reading> all = new ArrayList<>();
    all.add(
        new Reading(
            "browsers.connected",
            "Browsers that this server has open",
            false,
            workspaces::openBrowsers));
    all.add(
        new Reading(
            "browsers.limit",
            "The setting limits.workspaces",
            false,
            () -> settings.get(Keys.MAX_WORKSPACES)));
    all.add(
        new Reading(
            "workspaces", "Workspaces in this server's memory", false, workspaces::inMemory));
    for (Tally.Event event : Tally.Event.values()) {
      String name = event.name().toLowerCase(Locale.ROOT).replace('_', '.');
      all.add(new Reading(name, event.meaning(), true, () -> workspaces.tally().of(event)));
    }
    return all;
  }
}
