package dev.bridle.action.media;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Element;
import dev.bridle.page.Finder;
import dev.bridle.page.Frame;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Facts;
import dev.bridle.page.settle.Act;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads and commands audio and video. */
@ActionSpec(
    name = "media",
    effect = Effect.MOVES,
    varies = true,
    optIn = true,
    positional = {"action", "target"},
    summary =
        "Read the state of audio and video, or seek, play or pause one and check that it did. Works under any CSP.")
public final class ControlMedia implements Action<ControlMedia.Input, ControlMedia.Result> {
  private static final int LISTED = 20;

  /** What to do. */
  public enum Verb {
    STATE,
    SEEK,
    PLAY,
    PAUSE
  }

  public record Input(
      @Doc(value = "What to do. A seek leaves it paused or playing.", fallback = "state")
          Verb action,
      @Doc("The audio or video element, or what holds it. The current frame by default.")
          @Nullable Target target,
      @Doc(value = "For seek: the time.", min = 0, max = 1_000_000_000) @Nullable Double seconds,
      @Doc(value = "In place of seconds: a part of the length.", min = 0, max = 1)
          @Nullable Double fraction,
      @Doc(value = "How many seconds a seek may miss by.", fallback = "1", min = 0, max = 60)
          Double tolerance,
      @Doc(
              value = "For state: look twice, this far apart, and say whether time advanced.",
              fallback = "0",
              min = 0,
              max = 3000)
          int sampleMs,
      @Doc(
              value = "How long the effect may take to show.",
              fallback = "5000",
              min = 0,
              max = 60_000)
          int waitMs) {
    public Input {
      Arguments.require(
          Arguments.given(seconds, fraction) == (action == Verb.SEEK ? 1 : 0),
          "A seek, and only a seek, takes either seconds or fraction.",
          "Give exactly one of them for it.");
    }
  }

  public record Result(
      @Doc("The state of each player now; 20 at most.") List<JsonNode> media,
      @Doc("How many players there are.") int count,
      @Doc("The player's state before the command.") @Nullable ObjectNode before,
      @Doc("The time that was sought.") @Nullable Double seconds) {}

  /** A frame's answer about its players. */
  private record Found(Frame frame, JsonNode answer) {
    int count() {
      return answer.path("count").asInt();
    }

    List<JsonNode> states() {
      return Facts.withRefs(frame, answer, answer.path("media"));
    }
  }

  @Override
  public Effect effect(Input input, Effect declared) {
    return input.action() == Verb.STATE ? Effect.READS : declared;
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    return settings
        .get(Keys.TIMEOUT)
        .plusMillis(input.action() == Verb.STATE ? input.sampleMs() : input.waitMs());
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Result result = input.action() == Verb.STATE ? state(input, call) : command(input, call);
    var lines = new Prose();
    result.media().forEach(state -> lines.line(Json.text(state)));
    String head =
        switch (input.action()) {
          case STATE -> Texts.count(result.count(), "player") + ".";
          case SEEK -> "It is at the time that was sought.";
          case PLAY -> "It is playing, and its time advances.";
          case PAUSE -> "It is paused.";
        };
    return Reply.of(result, head, lines);
  }

  private static Result state(Input input, Call call) {
    Tab tab = call.tab(input.target());
    Found found = find(tab, input.target(), call.deadline());
    if (input.sampleMs() == 0) {
      return new Result(found.states(), found.count(), null, null);
    }
    Map<JsonNode, Double> earlier = new HashMap<>();
    found
        .states()
        .forEach(state -> earlier.put(state.path("ref"), state.path("current_time").asDouble()));
    call.deadline().pause(Duration.ofMillis(input.sampleMs()));
    if (call.deadline().isOver()) {
      throw call.deadline().expired("the second look");
    }
    Found later = find(tab, input.target(), call.deadline());
    List<JsonNode> states = later.states();
    for (JsonNode state : states) {
      double before = earlier.getOrDefault(state.path("ref"), Double.NaN);
      ((ObjectNode) state).put("time_advanced", state.path("current_time").asDouble() > before);
    }
    return new Result(states, later.count(), null, null);
  }

  private static Result command(Input input, Call call) {
    Act act = call.act(input.target());
    var player =
        new Player(
            act,
            only(find(act.tab(), input.target(), call.deadline()), input.target()),
            Duration.ofMillis(input.waitMs()));
    ObjectNode before = player.state();
    Double seconds =
        input.fraction() != null
            ? Double.valueOf(player.secondsAt(input.fraction()))
            : input.seconds();
    if (seconds != null) {
      player.seek(seconds, input.tolerance());
    } else if (input.action() == Verb.PLAY) {
      player.play();
    } else {
      player.pause();
    }
    return new Result(List.of(player.state()), 1, before, seconds);
  }

  private static Found find(Tab tab, @Nullable Target target, Deadline deadline) {
    ObjectNode question = Json.object().put("most", LISTED);
    if (target == null) {
      Frame frame = tab.scope().frame(deadline);
      return new Found(frame, frame.survey("listMedia", question, deadline));
    }
    return new Finder(tab)
        .with(
            target,
            deadline,
            holder -> new Found(holder.frame(), holder.call("listMedia", question, deadline)));
  }

  private static Element only(Found found, @Nullable Target target) {
    String place = target == null ? "The current frame" : target.toString();
    if (found.count() == 0) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          place + " is no audio or video element, and holds none.",
          "List the players, and give the ref of one.");
    }
    if (found.count() > 1) {
      throw new Failure(
          ErrorCode.AMBIGUOUS,
          place + " holds " + found.count() + " players.",
          "List them, and give the ref of one.");
    }
    return Element.in(found.frame(), found.answer(), found.answer().at("/media/0/number"));
  }
}
