package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.DocumentGone;
import dev.bridle.text.Concealed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A frame and its page script. Used by one call at a time. */
public final class Frame {
  /** A frozen advertisement must not cost the whole deadline. */
  private static final Duration INNER_FRAME_TIME = Duration.ofSeconds(2);

  private static final Duration LEFT_ALONE = Duration.ofSeconds(10);
  private static final int DEEPEST = 8;

  private final Tab tab;
  private final BrowserFrame port;
  private final @Nullable Element owner;
  private final Map<Integer, Frame> children = new HashMap<>();
  private String document = "";
  private String revealed = "";
  private @Nullable Deadline leftAlone;
  private @Nullable ObjectNode opening;
  private @Nullable Tracing tracing;

  private record Tracing(ObjectNode question, Consumer<JsonNode> reader) {}

  Frame(Tab tab, BrowserFrame port, @Nullable Element owner) {
    this.tab = tab;
    this.port = port;
    this.owner = owner;
  }

  public Tab tab() {
    return tab;
  }

  public BrowserFrame port() {
    return port;
  }

  /** The iframe elements that hold this frame, from the inside out. */
  public List<Element> owners() {
    List<Element> owners = new ArrayList<>();
    for (Element at = owner; at != null; at = at.frame().owner) {
      owners.add(at);
    }
    return owners;
  }

  /**
   * Calls the page script.
   *
   * @throws Obstacle if the script finds one
   * @throws DocumentGone if the frame navigates first
   */
  public JsonNode call(String method, ObjectNode arguments, Deadline deadline) {
    ObjectNode all = opening == null ? arguments : arguments.deepCopy().set("begin", opening);
    Tracing asked = tracing;
    tracing = null;
    all = asked == null ? all : all.deepCopy().set("trace", asked.question());
    JsonNode answer =
        Concealed.any()
            ? Discretion.call(port, method, all, deadline)
            : port.call(method, all, deadline);
    opening = answer.has("reveal") ? opening : null;
    if (asked != null && answer.has("traced")) {
      asked.reader().accept(answer.path("traced"));
    }
    String now = answer.path("doc").asString("");
    if (!now.equals(document)) {
      tab.refs().entered(this, now);
      children.clear();
      document = now;
    }
    if (answer.has("obstacle")) {
      var kind = Obstacle.Kind.named(answer.path("obstacle").asString());
      throw new Obstacle(kind, answer.path("detail").asString(""));
    }
    return answer;
  }

  /**
   * Has the next call carry a "begin" with these arguments, to save its round trip. Null undoes it.
   */
  public void beginWithNextCall(@Nullable ObjectNode arguments) {
    opening = arguments;
  }

  void traceWithNextCall(ObjectNode question, Consumer<JsonNode> reader) {
    tracing = new Tracing(question, reader);
  }

  /** Whether any frame inside it has been looked at. */
  public boolean hasChildren() {
    return !children.isEmpty();
  }

  public JsonNode call(String method, Deadline deadline) {
    return call(method, Json.object(), deadline);
  }

  /** As {@link #call}, for a method that reads the whole of whichever document is there. */
  public JsonNode survey(String method, ObjectNode arguments, Deadline deadline) {
    while (true) {
      try {
        JsonNode answer = call(method, arguments.put("revealed", revealed), deadline);
        if (!answer.has("reveal")) {
          return answer;
        }
        port.revealClosedRoots(deadline);
        revealed = answer.path("reveal").asString();
      } catch (DocumentGone e) {
        if (port.isDetached() || deadline.isOver() || arguments.has("doc")) {
          throw e;
        }
        deadline.pause(Duration.ofMillis(10));
      }
    }
  }

  /** The frame in an iframe element of the present document. */
  public Optional<Frame> child(int element, Deadline deadline) {
    Frame known = children.get(element);
    if (known != null && !known.port.isDetached()) {
      return Optional.of(known);
    }
    if (owners().size() >= DEEPEST) {
      return Optional.empty();
    }
    Optional<Frame> found =
        port.child(element, deadline)
            .map(inner -> new Frame(tab, inner, new Element(this, document, element)));
    found.ifPresent(frame -> children.put(element, frame));
    return found;
  }

  /** A frame and what it answered. */
  public record Answer(Frame frame, JsonNode json) {}

  /** Surveys the frame in an iframe element, unless it has gone or does not answer soon. */
  public Optional<Answer> surveyChild(
      int element, String method, ObjectNode arguments, Deadline deadline) {
    Frame child = null;
    try {
      child = child(element, deadline).orElse(null);
      if (child == null || (child.leftAlone != null && !child.leftAlone.isOver())) {
        return Optional.empty();
      }
      Deadline soon = deadline.reserving(Duration.ofSeconds(1)).atMost(INNER_FRAME_TIME);
      return Optional.of(new Answer(child, child.survey(method, arguments, soon)));
    } catch (DocumentGone _) {
      return Optional.empty();
    } catch (Deadline.Expired e) {
      if (child == null || deadline.isOver()) {
        throw e;
      }
      child.leftAlone = deadline.remainingMillis() > 1000 ? Deadline.in(LEFT_ALONE) : null;
      return Optional.empty();
    }
  }

  /** Surveys this frame, and then those that each answer lists as {@code frames}. */
  public void surveyAll(
      String method, ObjectNode arguments, Deadline deadline, BiConsumer<Frame, JsonNode> reader) {
    descend(survey(method, arguments, deadline), method, arguments, deadline, reader);
  }

  /** As {@link #surveyAll}, when this frame has answered already. */
  public void descend(
      JsonNode answer,
      String method,
      ObjectNode arguments,
      Deadline deadline,
      BiConsumer<Frame, JsonNode> reader) {
    reader.accept(this, answer);
    for (JsonNode element : answer.path("frames")) {
      surveyChild(element.asInt(), method, arguments, deadline)
          .ifPresent(
              inner -> inner.frame().descend(inner.json(), method, arguments, deadline, reader));
    }
  }
}
