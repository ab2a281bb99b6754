package dev.bridle.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.server.Tool.Trait;
import dev.bridle.server.library.Library;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** Tools that need no browser, each of which shows one thing that a door must carry. */
public final class FixtureToolset implements Toolset {
  public static final Image PIXEL =
      new Image(
          "image/png",
          "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8DwHwAFBQIAX8jx0gAAAABJRU5ErkJggg==");

  /** Only a test that is about to fail ever waits this long. */
  public static final Duration PATIENCE = Duration.ofSeconds(30);

  public static final String NO_ARGUMENTS = "{\"type\":\"object\",\"properties\":{}}";

  private final List<Tool> tools = new ArrayList<>();
  private final Map<String, Function<ToolCall, ToolResult>> handlers = new HashMap<>();
  private final BlockingQueue<ToolCall> accepted = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> released = new CompletableFuture<>();
  private final Semaphore cancellations = new Semaphore(0);
  private Library library = Library.NONE;

  public FixtureToolset() {
    tools.add(
        new Tool(
            "echo",
            "Says it back.",
            schema(
                """
                {"type":"object","required":["say"],
                 "properties":{"say":{"type":"string","description":"What to say: anything."}}}
                """),
            schema("{\"type\":\"object\",\"properties\":{\"say\":{\"type\":\"string\"}}}"),
            schema("{\"type\":\"object\",\"properties\":{\"length\":{\"type\":\"integer\"}}}"),
            List.of("say"),
            Set.of(Trait.READ_ONLY)));
    handlers.put("echo", FixtureToolset::echo);
    add("picture", NO_ARGUMENTS, _ -> new ToolResult("A pixel.", Json.object(), PIXEL));
    add("fail", NO_ARGUMENTS, FixtureToolset::fail, Trait.DESTRUCTIVE);
    add("crash", NO_ARGUMENTS, FixtureToolset::crash);
    add("count", NO_ARGUMENTS, FixtureToolset::count);
    add("hold", NO_ARGUMENTS, this::hold);
    add("was_cancelled", NO_ARGUMENTS, _ -> text(String.valueOf(awaitCancellation())));
    add("extra", NO_ARGUMENTS, _ -> text("Opted in."), Trait.OPT_IN);
  }

  @Override
  public String instructions() {
    return "Tools for tests.";
  }

  public FixtureToolset with(Library offered) {
    library = offered;
    return this;
  }

  @Override
  public Library library() {
    return library;
  }

  @Override
  public List<Tool> tools() {
    return List.copyOf(tools);
  }

  @Override
  public Accepted accept(ToolCall call) {
    accepted.add(call);
    return () -> requireNonNull(handlers.get(call.tool())).apply(call);
  }

  @Override
  public void close() {
    release();
  }

  /** Waits for the oldest call that this has not yet returned. */
  public ToolCall nextCall() throws InterruptedException {
    return requireNonNull(accepted.poll(PATIENCE.toSeconds(), SECONDS), "no call arrived");
  }

  public boolean hasCalls() {
    return !accepted.isEmpty();
  }

  /** Lets every {@code hold} return. */
  public void release() {
    released.complete(true);
  }

  /** Whether one more {@code hold} gets cancelled. */
  public boolean awaitCancellation() {
    try {
      return cancellations.tryAcquire(PATIENCE.toSeconds(), SECONDS);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  public void add(
      String name, String input, Function<ToolCall, ToolResult> handler, Trait... traits) {
    tools.add(
        new Tool(
            name,
            "The " + name + " fixture.",
            schema(input),
            schema(input),
            schema(NO_ARGUMENTS),
            List.of(),
            Set.of(traits)));
    handlers.put(name, handler);
  }

  public static ToolResult text(String text) {
    return new ToolResult(text, Json.object(), null);
  }

  public static ToolResult fail(ToolCall call) {
    var code = ErrorCode.valueOf(call.arguments().path("code").asString("COVERED"));
    throw new Failure(code, "It went wrong.", "Try again.");
  }

  private static ToolResult echo(ToolCall call) {
    String said = call.arguments().path("say").asString("");
    return new ToolResult(
        said.length() > 10_000 ? said.length() + " characters" : said,
        Json.object().put("length", said.length()),
        null);
  }

  private static ToolResult crash(ToolCall call) {
    if (call.arguments().has("badly")) {
      throw new StackOverflowError("private detail");
    }
    throw new IllegalStateException("private detail");
  }

  private static ToolResult count(ToolCall call) {
    for (int step : List.of(1, 2, 2, 3)) {
      call.progress().report(step, 3, "Step " + step);
    }
    return text("Counted.");
  }

  private ToolResult hold(ToolCall call) {
    call.progress().report(1, 0, "");
    Deadline deadline = Deadline.in(PATIENCE, call.cancellation());
    if (deadline.finishes(released)) {
      return text("Released.");
    }
    if (deadline.isCancelled()) {
      cancellations.release();
    }
    throw deadline.expired("release");
  }

  private static ObjectNode schema(String json) {
    return (ObjectNode) Json.parse(json);
  }
}
