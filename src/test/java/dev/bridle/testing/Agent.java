package dev.bridle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.Toolset;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Calls tools as a local client does, in a workspace and a working directory of its own. Arguments
 * are given as name, value, name, value…; a value may be a list or a map.
 */
public final class Agent implements AutoCloseable {
  /** Long enough to meet the obstacle on a busy machine. A refusal may take all of it. */
  public static final int REFUSAL_MS = 1000;

  private static final JsonMapper MAPPER = new JsonMapper();
  private static final Pattern CURSOR = Pattern.compile("\\bcursor: (\\S+)\\s*$");

  private final Toolset toolset;
  private final Runnable afterwards;
  private final Path directory = Scratch.create();
  private final Caller caller = Caller.local(directory);
  private final List<String> replies = new CopyOnWriteArrayList<>();

  /** {@code afterwards} runs when the agent closes. */
  public Agent(Toolset toolset, Runnable afterwards) {
    this.toolset = toolset;
    this.afterwards = afterwards;
  }

  /** The whole result. Throws the {@link Failure}, if it is one. */
  public ToolResult result(String tool, Object... arguments) {
    try {
      ToolResult result = toolset.call(new ToolCall(tool, arguments(arguments), caller));
      replies.add(result.text());
      return result;
    } catch (Failure e) {
      replies.add(e.text());
      throw e;
    }
  }

  /** The reply's text. */
  public String call(String tool, Object... arguments) {
    return result(tool, arguments).text();
  }

  /** The reply's typed fields. */
  public ObjectNode fields(String tool, Object... arguments) {
    return result(tool, arguments).fields();
  }

  /** The failure of a call that must fail. */
  public Failure failure(String tool, Object... arguments) {
    String reply;
    try {
      reply = call(tool, arguments);
    } catch (Failure e) {
      return e;
    }
    throw new AssertionError(tool + " should have failed, but replied:\n" + reply);
  }

  /** The text of a failure that must have this code. The timeout is short unless one is given. */
  public String refused(ErrorCode code, String tool, Object... arguments) {
    Object[] hurried = new Object[arguments.length + 2];
    hurried[0] = "timeout_ms";
    hurried[1] = REFUSAL_MS;
    System.arraycopy(arguments, 0, hurried, 2, arguments.length);
    Failure failure = failure(tool, hurried);
    assertThat(failure.code()).as(failure.text()).isEqualTo(code);
    return failure.text();
  }

  /** The reply and all that its cursors lead to. */
  public String whole(String tool, Object... arguments) {
    var text = new StringBuilder();
    String part = call(tool, arguments);
    for (Matcher cursor = CURSOR.matcher(part); cursor.find(); cursor = CURSOR.matcher(part)) {
      text.append(part, 0, cursor.start()).append('\n');
      part = call(tool, "cursor", cursor.group(1));
    }
    return text.append(part).toString();
  }

  /** A whole snapshot. */
  public String look() {
    return whole("snapshot");
  }

  /** The first control with this role and name in a new snapshot. */
  public Optional<Control> find(String role, String name) {
    return Control.in(look()).stream()
        .filter(control -> control.role().equals(role) && control.name().equals(name))
        .findFirst();
  }

  /** The ref of a control that the snapshot must come to show. */
  public String ref(String role, String name) {
    String[] ref = new String[1];
    boolean found =
        Eventually.holds(() -> (ref[0] = find(role, name).map(Control::ref).orElse(null)) != null);
    assertThat(found).as("%s \"%s\" in:%n%s", role, name, replies.getLast()).isTrue();
    return ref[0];
  }

  /** Every reply so far, failures too. */
  public List<String> replies() {
    return List.copyOf(replies);
  }

  /** Where {@code path} arguments may point. */
  public Path directory() {
    return directory;
  }

  /** For calls that need another caller, a cancellation or progress. */
  public Toolset toolset() {
    return toolset;
  }

  public Caller caller() {
    return caller;
  }

  public static ObjectNode arguments(Object... namesAndValues) {
    Map<Object, Object> arguments = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      arguments.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return MAPPER.valueToTree(arguments);
  }

  @Override
  public void close() {
    try {
      call("session", "action", "forget");
    } finally {
      afterwards.run();
      Scratch.delete(directory);
    }
  }
}
