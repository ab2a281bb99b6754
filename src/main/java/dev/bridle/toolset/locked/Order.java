package dev.bridle.toolset.locked;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.policy.Urls;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A call in the engine's words.
 *
 * @param arguments null if there is only the pause
 * @param remark names the arguments that were left out, if any
 */
record Order(
    LockedTool tool,
    @Nullable ObjectNode arguments,
    Duration pause,
    boolean acceptsDialogs,
    String remark) {

  static Order of(LockedTool tool, ObjectNode given) {
    ObjectNode passed = given.deepCopy().retain(tool.arguments());
    for (String name : tool.required()) {
      Arguments.require(
          name.equals("value") ? passed.hasNonNull(name) : isGiven(passed.path(name)),
          name + " is missing.",
          tool.toolName() + " takes " + String.join(", ", tool.arguments()) + ".");
    }
    OwnArguments own = Shape.of(OwnArguments.class).read(passed);
    passed.remove(List.of("dialog", "time_ms"));
    boolean onlyPauses =
        tool == LockedTool.WAIT
            && Stream.of("text", "gone", "target", "state", "url")
                .map(passed::path)
                .noneMatch(Order::isGiven);
    Arguments.require(
        !onlyPauses || own.timeMs() != null,
        "browser_wait has nothing to wait for.",
        "Give text, gone, target, url or time_ms.");
    switch (tool) {
      case NAVIGATE -> passed.put("url", webAddress(passed.path("url").asString("")));
      case CONSOLE_MESSAGES -> passed.put("kind", "console");
      case NETWORK_ERRORS -> passed.put("kind", "failures");
      case CLICK, FILL, WAIT, SNAPSHOT, SCREENSHOT -> {}
    }
    return new Order(
        tool,
        onlyPauses ? null : passed,
        Duration.ofMillis(Objects.requireNonNullElse(own.timeMs(), 0)),
        own.dialog() == OwnArguments.Answer.ACCEPT,
        remark(tool, given));
  }

  /** A {@code data:} page would be the caller's own script. */
  private static String webAddress(String given) {
    if (Set.of("back", "forward", "reload").contains(given.strip().toLowerCase(Locale.ROOT))) {
      return given;
    }
    var refusal =
        new Failure(
            ErrorCode.BLOCKED,
            "Only http and https addresses can be opened here.",
            "Give one of an allowed origin.");
    try {
      String url = new Urls(false).check(given);
      if (url.matches("(?is)https?:.*")) {
        return url;
      }
    } catch (Failure e) {
      throw e.code() == ErrorCode.BLOCKED ? refusal : e;
    }
    throw refusal;
  }

  private static boolean isGiven(JsonNode value) {
    return !value.isMissingNode()
        && !value.isNull()
        && !(value.isString() && value.stringValue().isEmpty());
  }

  private static String remark(LockedTool tool, ObjectNode given) {
    String names =
        given.propertyNames().stream()
            .filter(name -> !tool.arguments().contains(name))
            .limit(10)
            .map(name -> Texts.quote(Texts.shorten(name, 40)))
            .collect(Collectors.joining(", "));
    return names.isEmpty()
        ? ""
        : "Ignored, as " + tool.toolName() + " has no such argument: " + names + ".";
  }
}
