package dev.bridle.action.inspect;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Frame;
import dev.bridle.page.read.Facts;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gets the text that a site offers to programs. */
@ActionSpec(
    name = "source",
    effect = Effect.MOVES,
    optIn = true,
    paged = true,
    positional = "kind",
    summary =
        "Fetch the nearest llms.txt or llms-full.txt up the page's path, or the page itself as the Markdown that its server offers.")
public final class FetchSource implements Action<FetchSource.Input, FetchSource.Result> {
  private static final int MOST_BYTES = 10 << 20;
  private static final int DEEPEST = 20;

  /** What to fetch. */
  public enum Kind {
    LLMS,
    LLMS_FULL,
    MARKDOWN
  }

  public record Input(@Doc(value = "What to fetch.", fallback = "llms") Kind kind) {}

  public record Result(
      @Doc("Where it was.") String url,
      @Doc("Its media type.") String type,
      @Doc("Its text, of 10 MiB at most.") String content) {}

  @Override
  public Reply<Result> run(Input input, Call call) {
    Deadline deadline = call.deadline();
    Frame frame = call.tab(null).scope().frame(deadline);
    String page = Facts.of(frame, deadline).path("url").asString("");
    Arguments.require(
        page.matches("(?s)https?:.*"), "The tab is on no site.", "Navigate to one first.");
    Result found =
        input.kind() == Kind.MARKDOWN
            ? markdown(frame, deadline)
            : nearest(input.kind(), frame, page, deadline);
    return Reply.of(
        found, "From " + Snapshot.shown(found.url()), Prose.of(Foreign.text(found.content())));
  }

  private static Result markdown(Frame frame, Deadline deadline) {
    return fetch("", frame, deadline)
        .filter(found -> found.type().matches("text/(x-)?markdown"))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "The server does not offer this page as text/markdown.",
                "Read the page itself."));
  }

  private static Result nearest(Kind kind, Frame frame, String page, Deadline deadline) {
    String file = kind == Kind.LLMS ? "llms.txt" : "llms-full.txt";
    String[] parts = page.replaceFirst("(?s)[?#].*", "").split("/", -1);
    List<String> places = new ArrayList<>();
    // A last part with no dot may be a folder that lacks its slash.
    if (parts[parts.length - 1].matches("[^.]+")) {
      places.add("./" + parts[parts.length - 1] + "/");
    }
    for (int up = 0; up < Math.min(parts.length - 4, DEEPEST); up++) {
      places.add("../".repeat(up));
    }
    places.add("/");
    for (String place : places) {
      Optional<Result> found = fetch(place + file, frame, deadline);
      if (found.isPresent()) {
        return found.get();
      }
    }
    throw new Failure(
        ErrorCode.NOT_FOUND,
        "The site has no " + file + " here or further up.",
        "Read the page itself.");
  }

  /** Many sites answer any address with their own HTML, which counts as nothing. */
  private static Optional<Result> fetch(String path, Frame frame, Deadline deadline) {
    ObjectNode request =
        Json.object()
            .put("path", path)
            .put("most", MOST_BYTES)
            .put("ms", deadline.remainingMillis() + 100);
    JsonNode answer = frame.call("fetchSource", request, deadline);
    if (answer.has("failed")) {
      throw new Failure(
          ErrorCode.NAVIGATION_FAILED,
          "The request failed: " + Texts.quote(answer.path("failed").asString("")) + ".",
          "The page's CSP, or a redirect to another origin, may forbid it: navigate to the file.");
    }
    if (answer.path("tooLarge").asBoolean()) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED, "The text has over 10 MiB.", "Read the page itself.");
    }
    var found =
        new Result(
            answer.path("url").asString(""),
            answer.path("type").asString(""),
            answer.path("text").asString(""));
    return answer.path("status").asInt() / 100 == 2 && !found.type().equals("text/html")
        ? Optional.of(found)
        : Optional.empty();
  }
}
