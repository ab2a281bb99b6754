package dev.bridle.toolset.workspace;

import dev.bridle.action.Call;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.store.Format;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What this toolset remembers of a workspace, beside the engine's own record.
 *
 * @param state whether open_session or end_browser came last
 * @param passed the choices that were arguments
 * @param hinted the client's defaults as the browser was last opened with them
 */
record Desk(State state, ObjectNode passed, ObjectNode hinted) {
  static final Format FORMAT = new Format("desk", 1);
  private static final Duration STORE_TIME = Duration.ofSeconds(10);
  private static final int USUAL_SECONDS = 30;

  enum State {
    NEW,
    OPEN,
    ENDED
  }

  static Desk read(Call call) {
    return call.workspace()
        .slot(FORMAT)
        .get(call.deadline().atMost(STORE_TIME))
        .map(stored -> stored.value().deepCopy())
        .map(json ->
            new Desk(
                State.valueOf(json.path("state").asString()),
                json.withObjectProperty("passed"),
                json.withObjectProperty("hinted")))
        .orElseGet(() -> new Desk(State.NEW, Json.object(), Json.object()));
  }

  /** Has what is stored last as long as the workspace, though this call may not read it. */
  static void keepAlive(Call call) {
    call.workspace().slot(FORMAT);
  }

  void write(Call call) {
    JsonNode json =
        Json.object().put("state", state.name()).set("passed", passed).set("hinted", hinted);
    call.workspace().slot(FORMAT).put(json, call.deadline().atMost(STORE_TIME));
  }

  Desk in(State other) {
    return new Desk(other, passed, hinted);
  }

  Desk passing(ObjectNode arguments) {
    return new Desk(state, passed.deepCopy().setAll(arguments), hinted);
  }

  Desk hintedBy(Caller caller) {
    return new Desk(state, passed, hinted.deepCopy().setAll(Choice.ofClient(caller)));
  }

  /** What the cascade comes to. Whatever nobody chose is left out. */
  ObjectNode chosen(Settings settings) {
    return Choice.ofServer(settings).setAll(hinted).setAll(passed);
  }

  Duration pageLoadTime(Job job) {
    JsonNode seconds = chosen(job.settings()).path("page_load_timeout");
    return seconds.isNumber()
        ? Duration.ofSeconds(seconds.asInt())
        : job.settings().get(Keys.NAVIGATION_TIMEOUT);
  }

  Duration scriptTime(Job job) {
    return Duration.ofSeconds(chosen(job.settings()).path("script_timeout").asInt(USUAL_SECONDS));
  }

  void requireOpen() {
    if (state != State.OPEN) {
      throw state == State.NEW
          ? new Failure(
              ErrorCode.INVALID_ARGUMENT,
              "This workspace has no browser yet.",
              "Call open_session first.")
          : new Failure(
              ErrorCode.BROWSER_LOST,
              "This workspace's browser was ended.",
              "Call open_session for another.");
    }
  }
}
