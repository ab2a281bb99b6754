package dev.bridle.toolset.zen;

import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.Where;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One call that has its session's turn, and all that a tool may use. */
final class Job {
  static final int LONGEST_MILLIS = 3_600_000;

  /** How long an element that is missing, hidden or covered is waited for. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final Pattern REF = Pattern.compile("(?:@e?|e)(\\d{1,9})");

  private final Call call;
  private final Binding binding;
  private final ObjectNode arguments;
  private final boolean strict;
  private @Nullable Image image;

  /** With {@code strict}, a selector must match only one element. */
  Job(Call call, Binding binding, ObjectNode arguments, boolean strict) {
    this.call = call;
    this.binding = binding;
    this.arguments = arguments;
    this.strict = strict;
  }

  Call call() {
    return call;
  }

  Binding binding() {
    return binding;
  }

  Tab tab() {
    return binding.tab(call);
  }

  /** A missing node if it was left out and has no default. */
  JsonNode argument(String name) {
    return arguments.path(name);
  }

  boolean has(String name) {
    return arguments.has(name);
  }

  String text(String name) {
    return argument(name).asString("");
  }

  boolean is(String name) {
    return argument(name).asBoolean(false);
  }

  Duration millis(String name) {
    return Duration.ofMillis(argument(name).asLong());
  }

  /** Whether the page can tell our input from a person's. */
  boolean isSynthetic() {
    return ExtensionKeys.isAttached(call.settings());
  }

  void show(@Nullable Image picture) {
    image = picture;
  }

  @Nullable Image image() {
    return image;
  }

  /** The engine's arguments for acting on the selector, if one was given. */
  ObjectNode onSelector() {
    return on("selector");
  }

  ObjectNode on(String name) {
    return has(name) ? Json.object().put("target", target(text(name))) : Json.object();
  }

  /** As {@link #onSelector}, but without one, for acting on the frame that was switched to. */
  ObjectNode onSelectorOrFrame() {
    return !has("selector") && tab().scope().isInner(call.deadline())
        ? Json.object().put("target", target(":root"))
        : onSelector();
  }

  /** The engine's target for a ref, XPath or CSS. */
  String target(String selector) {
    return ref(selector)
        .orElseGet(() -> Where.target(strict ? tests(selector) : tests(selector).put("index", 0)));
  }

  /** The engine's ref, if the selector is one. The engine would follow a ref into another tab. */
  Optional<String> ref(String selector) {
    Matcher ref = REF.matcher(selector.strip());
    if (!ref.matches()) {
      return Optional.empty();
    }
    var target = new Target.Ref(Integer.parseInt(ref.group(1)));
    Optional<Tab> bound = Optional.of(tab());
    if (!Fault.where(ErrorCode.NOT_FOUND, Code.STALE_REF, () -> call.tabs().holding(target))
        .equals(bound)) {
      throw new Fault(
          Code.STALE_REF,
          target + " belongs to another tab. Take a snapshot and use a ref from it.");
    }
    return Optional.of(target.toString());
  }

  /** For a selector that is no ref. */
  static ObjectNode tests(String selector) {
    String text = selector.strip();
    boolean isPath = text.startsWith("xpath=");
    String code = isPath ? text.substring("xpath=".length()) : text;
    if (code.isBlank()) {
      throw new Fault(Code.INVALID_SELECTOR, "The selector is empty. Give a ref, CSS or xpath=.");
    }
    return Json.object().put(isPath ? "xpath" : "css", code);
  }

  /** Runs one of the engine's actions in the bound tab, and gives its result. */
  ObjectNode run(String action, ObjectNode given) {
    return run(action, given, PATIENCE);
  }

  ObjectNode run(String action, ObjectNode given, Duration patience) {
    return Shape.write(reply(action, given, patience).result());
  }

  Reply<?> reply(String action, ObjectNode given) {
    return reply(action, given, PATIENCE);
  }

  private Reply<?> reply(String action, ObjectNode given, Duration patience) {
    tab();
    return step(call.until(call.deadline().patientFor(patience)), action, given);
  }

  /** The same job, with less time. */
  Job within(Duration time) {
    return new Job(call.until(call.deadline().atMost(time)), binding, arguments, strict);
  }

  /** The same job, whose actions may write inside this directory. */
  Job writingIn(Path directory) {
    Caller was = call.caller();
    var caller =
        new Caller(
            was.subject(),
            was.workspace(),
            was.defaultWorkspace(),
            directory,
            was.grant(),
            was.ephemeral(),
            was.hints());
    var local =
        new Call(
            call.engine(),
            call.workspace(),
            caller,
            call.deadline(),
            call.budget(),
            call.progress(),
            call.oversight());
    return new Job(local, binding, arguments, strict);
  }

  /** Runs one that needs no tab, or that chooses its own. */
  static Reply<?> step(Call call, String action, ObjectNode given) {
    // An argument that was left out comes as a missing node.
    given.removeIf(JsonNode::isMissingNode);
    return call.run(
        action,
        given.put("timeout_ms", Math.clamp(call.deadline().remainingMillis(), 1, LONGEST_MILLIS)));
  }

  /** As {@link #inspect}, after an action that may have taken the element away. */
  Optional<JsonNode> peek(ObjectNode on) {
    try {
      return Optional.of(run("inspect", on, Duration.ZERO).path("element"));
    } catch (Failure _) {
      return Optional.empty();
    }
  }

  /** What the engine knows of the element that these arguments name. */
  JsonNode inspect(ObjectNode on) {
    return run("inspect", on.deepCopy()).path("element");
  }
}
