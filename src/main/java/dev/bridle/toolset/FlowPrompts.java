package dev.bridle.toolset;

import dev.bridle.server.library.Prompt;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The prompts that have a flow made or mended. Each toolset writes them for its own tools. */
public final class FlowPrompts {
  private FlowPrompts() {}

  public static Prompt build(String description, Function<Map<String, String>, String> writer) {
    return new Prompt(
        "build_flow",
        description,
        List.of(
            new Prompt.Argument("task", "What the flow is to do.", true),
            new Prompt.Argument("url", "The page that it starts on.", true),
            new Prompt.Argument("name", "What to call it.", false)),
        writer);
  }

  public static Prompt repair(boolean needsFlow, Function<Map<String, String>, String> writer) {
    return new Prompt(
        "repair_flow",
        "Find out why a flow fails, and save a version that works.",
        List.of(
            new Prompt.Argument("flow", "The flow's name.", needsFlow),
            new Prompt.Argument("step", "The number of the step that failed.", false)),
        writer);
  }
}
