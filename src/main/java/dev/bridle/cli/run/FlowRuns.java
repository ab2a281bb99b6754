package dev.bridle.cli.run;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.play.Playback;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Runs one checked flow, any number of times, on an engine of the command's own. */
final class FlowRuns {
  private static final Duration FOR_EVER = Duration.ofDays(365);
  private static final Duration TIME_TO_OPEN = Duration.ofMinutes(2);

  private final Engine engine;
  private final Flow flow;
  private final RunOptions options;
  private final Function<String, FlowText> shelf;
  private final Caller caller;
  private final Cancellation cancellation = new Cancellation();

  FlowRuns(Stage stage, Flow flow, RunOptions options, Function<String, FlowText> shelf) {
    // A clean run leaves no record, and shares its name with no other process.
    Settings settings =
        options.workspace() != null
            ? stage.settings()
            : stage.settings().with(StoreKeys.STORE, "memory");
    int places = Math.max(options.parallel(), settings.get(Keys.MAX_WORKSPACES));
    this.engine =
        stage
            .engines()
            .apply(
                settings
                    .with(Keys.MAX_WORKSPACES, places)
                    .with(Keys.SPARE, options.data() != null && settings.get(Keys.SPARE)),
                null);
    this.flow = flow;
    this.options = options;
    this.shelf = shelf;
    this.caller = Caller.local(stage.directory());
    stage
        .closer()
        .accept(() -> {
          cancellation.cancel();
          engine.close();
        });
  }

  boolean isCancelled() {
    return cancellation.isCancelled();
  }

  /**
   * Runs that overlap need different lanes. Unless a workspace was named, each starts with no
   * logins.
   */
  Playback.Played run(int lane, ObjectNode params, Consumer<RunReport.Step> listener) {
    String workspace = Objects.requireNonNullElse(options.workspace(), "run-" + lane);
    var request =
        new Engine.Request(
            "flow", Json.object(), caller.in(workspace), cancellation, Progress.IGNORED);
    return engine
        .enter(
            request,
            FOR_EVER,
            call -> {
              try {
                // A browser's start is not the first step's time.
                call.run(
                    "session",
                    Json.object()
                        .put("action", "open")
                        .put("fresh", options.workspace() == null)
                        .put("timeout_ms", TIME_TO_OPEN.toMillis()));
                return new Playback(call, shelf)
                    .run(
                        new Playback.Order(
                            flow, params, options.fromStep(), Json.object(), options.verbose()),
                        listener);
              } finally {
                call.workspace().conclude();
              }
            })
        .get();
  }
}
