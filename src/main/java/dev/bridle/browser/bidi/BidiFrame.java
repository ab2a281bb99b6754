package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Refusal;
import dev.bridle.browser.driver.Waits;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A frame of a Firefox tab. The connection's thread adds and removes it; any thread may call. */
final class BidiFrame implements BrowserFrame {
  private final BidiTab tab;
  private final String id;
  private final @Nullable BidiFrame parent;
  private final Set<BidiFrame> children = ConcurrentHashMap.newKeySet();
  private final Waits waits = new Waits();
  private volatile boolean detached;

  BidiFrame(BidiTab tab, String id, @Nullable BidiFrame parent) {
    this.tab = tab;
    this.id = id;
    this.parent = parent;
  }

  @Override
  public JsonNode call(String method, JsonNode arguments, Deadline deadline) {
    // Listing the tabs asks each for its place, which must not bring each to the front.
    if (!method.equals("place")) {
      tab.focus(deadline);
    }
    String call = "bridle.call('" + method + "'," + Json.text(arguments) + ")";
    JsonNode answer = Json.parse(evaluate(call, deadline).path("value").asString("null"));
    // Whatever the page has started, it has started by the time that it has settled.
    if (method.equals("settle") && isTop() && tab.context().hasUnannouncedTab(deadline)) {
      tab.emit(new TabEvent.PopupRequested());
    }
    return answer;
  }

  @Override
  public JsonNode callOn(int element, String function, Deadline deadline) {
    JsonNode node = evaluate("bridle.element(" + element + ")", deadline);
    if (!node.has("sharedId")) {
      throw new DocumentGone();
    }
    ObjectNode parameters = Json.object().put("functionDeclaration", function);
    parameters.put("awaitPromise", true).put("userActivation", true);
    parameters.putObject("target").put("context", id);
    parameters.putArray("arguments").addObject().set("sharedId", node.path("sharedId"));
    JsonNode answer = ask("script.callFunction", parameters, deadline);
    if (answer.has("exceptionDetails")) {
      throw new ScriptThrew(answer.path("exceptionDetails").path("text").asString(""));
    }
    return RemoteValues.plain(answer.path("result"));
  }

  @Override
  public Optional<BrowserFrame> child(int element, Deadline deadline) {
    return frameOf(evaluate("bridle.element(" + element + ")?.contentWindow", deadline))
        .map(BrowserFrame.class::cast);
  }

  @Override
  public void revealClosedRoots(Deadline deadline) {
    ClosedRoots.reveal(this, deadline);
  }

  @Override
  public void setFiles(int element, List<Path> files, Deadline deadline) {
    give(evaluate("bridle.element(" + element + ")", deadline), files, deadline);
  }

  @Override
  public boolean isDetached() {
    return detached;
  }

  String id() {
    return id;
  }

  BidiTab tab() {
    return tab;
  }

  boolean isTop() {
    return parent == null;
  }

  Set<BidiFrame> children() {
    return children;
  }

  BidiFrame addChild(String childId) {
    var child = new BidiFrame(tab, childId, this);
    children.add(child);
    return child;
  }

  void detach() {
    detached = true;
    if (parent != null) {
      parent.children.remove(this);
    }
    waits.fail(new DocumentGone());
  }

  /** This frame, or the one below it that has the focus. */
  BidiFrame focused(Deadline deadline) {
    return children.isEmpty()
        ? this
        : frameOf(evaluate("bidi.focusedFrame()", deadline).path("value").path(0))
            .map(inner -> inner.focused(deadline))
            .orElse(this);
  }

  /** Gives files to an input, which is a node as the protocol writes it. */
  void give(JsonNode input, List<Path> files, Deadline deadline) {
    if (!input.has("sharedId")) {
      throw new DocumentGone();
    }
    ObjectNode parameters = Json.object().put("context", id);
    parameters.putObject("element").set("sharedId", input.path("sharedId"));
    ArrayNode paths = parameters.putArray("files");
    files.forEach(file -> paths.add(file.toAbsolutePath().toString()));
    ask("input.setFiles", parameters, deadline);
  }

  /** Evaluates in the sandbox, and gives the result as the protocol writes it. */
  JsonNode evaluate(String expression, Deadline deadline) {
    ObjectNode parameters = Json.object().put("expression", expression);
    JsonNode answer = inSandbox("script.evaluate", parameters, deadline);
    if (answer.has("exceptionDetails") && isBare(deadline)) {
      // A document that is older than our session has not run the scripts.
      run("script.callFunction", tab.context().browser().preloads().isolated(), deadline);
      answer = inSandbox("script.evaluate", parameters, deadline);
    }
    return resultOf(answer);
  }

  /** Runs a command of the script module in the sandbox, and gives its result. */
  JsonNode run(String method, ObjectNode parameters, Deadline deadline) {
    return resultOf(inSandbox(method, parameters, deadline));
  }

  /** Makes the parameters of a script command address the sandbox. */
  ObjectNode addressed(ObjectNode parameters) {
    parameters.putObject("target").put("context", id).put("sandbox", Preloads.SANDBOX);
    return parameters.put("awaitPromise", true);
  }

  private boolean isBare(Deadline deadline) {
    ObjectNode question = Json.object().put("expression", "!globalThis.bridle");
    return run("script.evaluate", question, deadline).path("value").asBoolean(false);
  }

  private JsonNode inSandbox(String method, ObjectNode parameters, Deadline deadline) {
    return ask(method, addressed(parameters), deadline);
  }

  private static JsonNode resultOf(JsonNode answer) {
    if (answer.has("exceptionDetails")) {
      JsonNode thrown = answer.path("exceptionDetails");
      throw new IllegalStateException(
          "The page script threw " + thrown.path("text").asString("") + thrown.path("stackTrace"));
    }
    return answer.path("result");
  }

  private Optional<BidiFrame> frameOf(JsonNode window) {
    String frame = window.path("value").path("context").asString("");
    return Optional.ofNullable(tab.context().browser().router().frame(frame));
  }

  private JsonNode ask(String method, ObjectNode parameters, Deadline deadline) {
    if (detached) {
      throw new DocumentGone();
    }
    try {
      return tab.gate().pass(() -> waits.add(tab.remote().ask(method, parameters)), deadline);
    } catch (Refusal refusal) {
      throw tab.explain(this, refusal);
    }
  }
}
