package dev.bridle.action.media;

import dev.bridle.action.media.Unmet.Reason;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.page.read.Facts;
import dev.bridle.page.settle.Act;
import java.time.Duration;
import java.util.function.BooleanSupplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One audio or video element. No command counts until the element's own state shows its effect. */
final class Player {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(25);
  private static final int HAS_METADATA = 1;
  private static final int NO_SOURCE = 3;

  private final Act act;
  private final Element element;
  private final Deadline patience;
  private ObjectNode state = Json.object();
  private String refusal = "";

  /** {@code wait} is for all that one command has to wait for. */
  Player(Act act, Element element, Duration wait) {
    this.act = act;
    this.element = element;
    this.patience = act.deadline().reserving(Duration.ofMillis(200)).atMost(wait);
    act.involve(element.frame());
    look();
  }

  /** As last seen. */
  ObjectNode state() {
    return state;
  }

  /** The time that a fraction of its length stands for. */
  double secondsAt(double fraction) {
    awaitMetadata();
    if (!state.has("duration")) {
      throw new Unmet(
          Reason.NOT_SEEKABLE,
          "It has no known length, as a live stream has none.",
          "Give seconds.");
    }
    return fraction * number("duration");
  }

  void seek(double seconds, double tolerance) {
    awaitMetadata();
    // The ranges may be reported a moment after the length.
    boolean beyond = state.has("duration") && seconds > number("duration");
    if (beyond || !await(() -> canSeekTo(seconds))) {
      throw new Unmet(
          Reason.NOT_SEEKABLE,
          "It cannot seek to %s s. It can within %s."
              .formatted(seconds, Json.text(state.path("seekable"))),
          "Give a time in there.");
    }
    boolean paused = is("paused");
    long start = System.nanoTime();
    BooleanSupplier there =
        () -> {
          double played = paused ? 0 : (System.nanoTime() - start) / 1e9 * number("playback_rate");
          double past = number("current_time") - seconds;
          return !is("seeking") && past >= -tolerance && past <= tolerance + played;
        };
    command("seek", seconds);
    if (await(there)) {
      // A page may answer a seek by playing, or by seeking back.
      act.settle();
      command(paused ? "pause" : "look", 0);
    }
    if (!there.getAsBoolean() || (is("paused") != paused && !is("ended"))) {
      throw unverified("It was to be at " + seconds + " s");
    }
  }

  void play() {
    command("play", 0);
    // A refusal comes a moment after the request.
    look();
    requireSound();
    if (refusal.equals("HeldBack") && is("paused")) {
      // Or else it would start whenever the user came to the tab.
      command("pause", 0);
      throw new Unmet(
          Reason.PLAYBACK_REJECTED,
          "The browser plays nothing in a tab that has never been in front.",
          "Have the tab shown first.");
    }
    double earlier = Double.NaN;
    do {
      if (refusal.equals("NotAllowedError")) {
        throw new Unmet(
            Reason.PLAYBACK_REJECTED,
            "The browser does not let this page start playing by itself.",
            "Mute the player, or click its play button. Where input is synthetic, the user must.");
      }
      if (refusal.equals("NotSupportedError")) {
        throw broken();
      }
      if (number("current_time") > earlier && !is("seeking") && (!is("paused") || is("ended"))) {
        return;
      }
      earlier = is("seeking") ? Double.NaN : number("current_time");
    } while (lookAgain());
    throw state.path("network_state").asInt() == NO_SOURCE
        ? broken()
        : unverified("Its time did not advance");
  }

  void pause() {
    command("pause", 0);
    act.settle();
    look();
    if (!is("paused")) {
      throw unverified("The page started it again");
    }
  }

  private void awaitMetadata() {
    command("load", 0);
    if (!await(() -> state.path("ready_state").asInt() >= HAS_METADATA)) {
      throw state.path("network_state").asInt() == NO_SOURCE
          ? broken()
          : new Unmet(
              Reason.NOT_SEEKABLE, "It has loaded nothing yet.", "Play it first, or wait longer.");
    }
  }

  private boolean canSeekTo(double seconds) {
    return state
        .path("seekable")
        .valueStream()
        .anyMatch(range ->
            range.path("start").asDouble() <= seconds && seconds <= range.path("end").asDouble());
  }

  private boolean await(BooleanSupplier condition) {
    requireSound();
    while (!condition.getAsBoolean()) {
      if (!lookAgain()) {
        return false;
      }
    }
    return true;
  }

  /** False once patience has run out. */
  private boolean lookAgain() {
    requireSound();
    if (patience.isOver() && !patience.isCancelled()) {
      return false;
    }
    patience.pause(BETWEEN_LOOKS);
    if (patience.isCancelled()) {
      throw patience.expired("the player");
    }
    look();
    return true;
  }

  private void requireSound() {
    if (state.has("error_code")) {
      throw broken();
    }
  }

  private void look() {
    command("look", 0);
  }

  private void command(String command, double seconds) {
    JsonNode answer =
        element.call(
            "commandMedia",
            Json.object().put("command", command).put("seconds", seconds),
            act.deadline());
    state = Facts.withRef(element.frame(), answer, answer.path("state"));
    refusal = answer.path("refusal").asString("");
  }

  private Unmet broken() {
    String fault =
        switch (state.path("error_code").asInt(0)) {
          case 1 -> "Its loading was stopped.";
          case 2 -> "The network failed while it was loading.";
          case 3 -> "The browser could not decode it.";
          default -> "It has no source that the browser can play.";
        };
    return new Unmet(Reason.MEDIA_ERROR, fault, "Reload the page, or choose another player.");
  }

  private Unmet unverified(String what) {
    return new Unmet(
        Reason.VERIFICATION_FAILED,
        "%s: it is %s at %s s."
            .formatted(
                what,
                is("seeking") ? "seeking" : is("paused") ? "paused" : "playing",
                number("current_time")),
        "Wait longer, or use the page's own controls.");
  }

  private boolean is(String flag) {
    return state.path(flag).asBoolean(false);
  }

  private double number(String name) {
    return state.path(name).asDouble(0);
  }
}
