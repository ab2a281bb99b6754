package dev.bridle.toolset.live;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.page.input.Gesture;
import dev.bridle.server.Refusal;
import dev.bridle.workspace.Handoff;
import dev.bridle.workspace.Handoffs;
import dev.bridle.workspace.Visit;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.Workspaces;
import dev.bridle.workspace.view.Picture;
import dev.bridle.workspace.view.Screen;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * One request of a person whose link has been checked.
 *
 * @param handoff the id in the link; null for one that only watches
 */
record Booth(Workspaces workspaces, Caller caller, String name, @Nullable String handoff) {
  /** Nobody notices that a viewer has left until its request is answered. */
  private static final Duration LONGEST_POLL = Duration.ofSeconds(5);

  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(100);
  private static final Duration TIME_TO_ACT = Duration.ofSeconds(15);

  /**
   * Waits until the picture or the scene is another than the viewer has. Gives the scene as a line
   * of JSON, and then the picture if that is new.
   */
  byte[] frame(long seenPicture, String seenScene) {
    Deadline poll = Deadline.in(LONGEST_POLL);
    Workspace workspace;
    while ((workspace = workspaces.toWatch(caller, name).orElse(null)) == null) {
      requireOn(Optional.empty());
      if (poll.isOver() || !tag(Scene.closed()).equals(seenScene)) {
        return body(Scene.closed(), null);
      }
      poll.pause(BETWEEN_LOOKS);
    }
    Handoffs handoffs = workspace.handoffs();
    Deadline asking = Deadline.in(TIME_TO_ACT);
    catchUp(workspace, asking);
    requireOn(handoffs.peek(asking));
    try (Screen.Watch watch = workspace.screen().watch()) {
      while (true) {
        Picture picture = watch.next(seenPicture, poll.atMost(BETWEEN_LOOKS)).orElse(null);
        // After the picture, so that none is from after the handoff's end.
        Optional<Handoff> on = handoffs.peek(asking).filter(Handoff::isOn);
        requireOn(on);
        ObjectNode scene = Scene.of(workspace, on);
        if (picture != null || poll.isOver() || !tag(scene).equals(seenScene)) {
          return body(scene, picture);
        }
        catchUp(workspace, asking);
      }
    }
  }

  void perform(List<Gesture> gestures) {
    asPerson((handoffs, time) -> handoffs.perform(String.valueOf(handoff), gestures, time));
  }

  void handBack() {
    asPerson((handoffs, time) -> handoffs.handBack(String.valueOf(handoff), time));
  }

  private void asPerson(BiPredicate<Handoffs, Deadline> work) {
    if (workspaces.toWatch(caller, name).isEmpty() || !inTurn(Deadline.in(TIME_TO_ACT), work)) {
      throw over();
    }
  }

  private void catchUp(Workspace workspace, Deadline deadline) {
    // A call that is under way catches up by itself, and a viewer must not wait behind it.
    if (!workspace.hasCall() && workspace.handoffs().isBehind(deadline)) {
      inTurn(
          deadline,
          (handoffs, _) -> {
            handoffs.catchUp();
            return true;
          });
    }
  }

  private boolean inTurn(Deadline deadline, BiPredicate<Handoffs, Deadline> work) {
    Visit visit = workspaces.visit(caller, name);
    return visit.run(
        deadline,
        kept -> {
          try {
            return work.test(visit.workspace().handoffs(), kept);
          } finally {
            visit.workspace().concludeQuietly();
          }
        });
  }

  private void requireOn(Optional<Handoff> present) {
    if (handoff != null && present.filter(it -> it.isOn() && it.id().equals(handoff)).isEmpty()) {
      throw over();
    }
  }

  private static Refusal over() {
    return new Refusal(
        410,
        ErrorCode.NOT_FOUND,
        "The browser was handed back, taken back or closed.",
        "If you need it again, ask for a new link.");
  }

  private static String tag(ObjectNode scene) {
    return Integer.toHexString(Json.text(scene).hashCode());
  }

  private static byte[] body(ObjectNode scene, @Nullable Picture picture) {
    scene.put("scene", tag(scene));
    if (picture != null) {
      scene.put("picture", picture.tag());
    }
    var body = new ByteArrayOutputStream();
    body.writeBytes(Json.bytes(scene));
    body.write('\n');
    if (picture != null) {
      body.writeBytes(picture.jpeg());
    }
    return body.toByteArray();
  }
}
