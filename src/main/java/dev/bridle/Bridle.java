package dev.bridle;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.cli.Wiring;
import dev.bridle.config.Given;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Bridle inside this JVM. Its own calls work in the workspace of the working directory.
 *
 * <pre>{@code
 * try (var bridle = Bridle.start()) {
 *   bridle.navigate("https://example.com");
 *   System.out.println(bridle.read("css=h1"));
 * }
 * }</pre>
 */
public final class Bridle implements Workspace, AutoCloseable {
  private static final JsonMapper MAPPER = new JsonMapper();

  private final Toolset toolset;
  private final Caller caller = Caller.local(Path.of(""));
  private final AtomicBoolean closed = new AtomicBoolean();

  private Bridle(Toolset toolset) {
    this.toolset = toolset;
  }

  /** With the settings of the environment and the config file. No browser starts yet. */
  public static Bridle start() {
    return start(Map.of());
  }

  /**
   * With these settings over those, each as a flag would give it: {@code Map.of("browser.kind",
   * "firefox")}.
   *
   * @throws BridleException if a key is unknown or a value is not allowed
   */
  public static Bridle start(Map<String, String> settings) {
    try {
      List<Given> given =
          settings.entrySet().stream()
              .map(setting -> Given.byProgram(setting.getKey(), setting.getValue()))
              .toList();
      return new Bridle(Wiring.toolset(Settings.load(given, System.getenv())));
    } catch (Failure e) {
      throw new BridleException(e);
    }
  }

  /** Another workspace, with a browser and logins of its own. It ends with this. */
  public Workspace workspace(String name) {
    return (tool, arguments) -> call(caller.in(name), tool, arguments);
  }

  @Override
  public Reply call(String tool, Map<String, ?> arguments) {
    return call(caller, tool, arguments);
  }

  /** Saves the logins and ends the browsers. */
  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      toolset.close();
    }
  }

  private Reply call(Caller from, String tool, Map<String, ?> arguments) {
    if (closed.get()) {
      throw new IllegalStateException("This Bridle is closed. Start another.");
    }
    try {
      return new Reply(toolset.call(new ToolCall(tool, json(arguments), from)), MAPPER);
    } catch (Failure e) {
      throw new BridleException(e);
    }
  }

  private static ObjectNode json(Map<String, ?> arguments) {
    try {
      return MAPPER.valueToTree(arguments);
    } catch (JacksonException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "An argument cannot be written as JSON.",
          "Give strings, numbers, booleans, lists and maps.",
          e);
    }
  }
}
