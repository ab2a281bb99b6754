package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.browser.driver.Gate;
import dev.bridle.browser.driver.Refusal;
import dev.bridle.browser.driver.Waits;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A frame of a Chromium tab. The connection's thread moves it; any thread may call into it. */
final class CdpFrame implements BrowserFrame {
  static final String WORLD = "bridle";

  /** How many levels of the DOM one answer may hold: the protocol refuses deeper JSON. */
  private static final int DESCRIBED_DEPTH = 40;

  /** The short id is used again by other processes, so scripts are addressed by the unique one. */
  record World(Session session, int id, String uniqueId) {}

  private final String id;
  private final Frames frames;
  private final Gate gate;
  private final PageScripts scripts;
  private final Waits waits = new Waits();
  private volatile Session session;
  private volatile @Nullable World world;
  private volatile boolean detached;

  CdpFrame(String id, Session session, Frames frames, Gate gate, PageScripts scripts) {
    this.id = id;
    this.session = session;
    this.frames = frames;
    this.gate = gate;
    this.scripts = scripts;
  }

  @Override
  public JsonNode call(String method, JsonNode arguments, Deadline deadline) {
    World present = world(deadline);
    String call = "globalThis.bridle?.call?.('" + method + "'," + Json.text(arguments) + ")";
    JsonNode result = evaluate(present, evaluation(call), deadline);
    if (!result.has("value")) {
      // A document that is older than our attachment has not run the script.
      evaluate(present, evaluation(scripts.isolated()), deadline);
      result = evaluate(present, evaluation(call), deadline);
    }
    return Json.parse(result.path("value").asString("null"));
  }

  @Override
  public JsonNode callOn(int element, String function, Deadline deadline) {
    World present = world(deadline);
    Session owner = present.session();
    ObjectNode handle = handle(present, "bridle.element(" + element + ")", deadline);
    JsonNode node = ask(owner, "DOM.describeNode", handle, deadline).path("node");
    owner.tell("Runtime.releaseObject", handle);
    // With no context named, the node is resolved in the page's own.
    ObjectNode address = Json.object().set("backendNodeId", node.path("backendNodeId"));
    JsonNode object = ask(owner, "DOM.resolveNode", address, deadline).path("object");
    ObjectNode own = Json.object().set("objectId", object.path("objectId"));
    ObjectNode parameters = own.deepCopy().put("functionDeclaration", function);
    parameters.put("returnByValue", true).put("awaitPromise", true).put("userGesture", true);
    parameters.putArray("arguments").add(own);
    JsonNode answer = ask(owner, "Runtime.callFunctionOn", parameters, deadline);
    owner.tell("Runtime.releaseObject", own);
    if (answer.has("exceptionDetails")) {
      throw new ScriptThrew(ConsoleText.ofException(answer.path("exceptionDetails")));
    }
    return answer.path("result").path("value");
  }

  @Override
  public Optional<BrowserFrame> child(int element, Deadline deadline) {
    World present = world(deadline);
    ObjectNode handle = handle(present, "bridle.element(" + element + ")", deadline);
    JsonNode node = ask(present.session(), "DOM.describeNode", handle, deadline).path("node");
    present.session().tell("Runtime.releaseObject", handle);
    String child = node.path("frameId").asString("");
    return child.isEmpty() ? Optional.empty() : Optional.of(frames.get(child));
  }

  @Override
  public void revealClosedRoots(Deadline deadline) {
    World present = world(deadline);
    ObjectNode document = handle(present, "document", deadline);
    ObjectNode whole = document.deepCopy().put("includeShadowDOM", true);
    // The text is many times cheaper than the tree, and nearly always says that there is none.
    String html =
        ask(present.session(), "DOM.getOuterHTML", whole, deadline).path("outerHTML").asString("");
    if (html.contains("shadowrootmode=\"closed\"")) {
      List<ObjectNode> unread = new ArrayList<>(List.of(document.deepCopy()));
      while (!unread.isEmpty()) {
        ObjectNode part = unread.removeLast().put("depth", DESCRIBED_DEPTH).put("pierce", true);
        JsonNode node = ask(present.session(), "DOM.describeNode", part, deadline).path("node");
        adoptClosedRoots(present, node, unread, deadline);
      }
    }
    present.session().tell("Runtime.releaseObject", document);
  }

  private void adoptClosedRoots(
      World present, JsonNode node, List<ObjectNode> unread, Deadline deadline) {
    ObjectNode address = Json.object().set("backendNodeId", node.path("backendNodeId"));
    if (node.path("shadowRootType").asString("").equals("closed")) {
      ObjectNode where = address.deepCopy().put("executionContextId", present.id());
      JsonNode root = ask(present.session(), "DOM.resolveNode", where, deadline).path("object");
      ObjectNode adoption = Json.object().set("objectId", root.path("objectId"));
      adoption.put("functionDeclaration", "function () { bridle.adopt(this) }");
      ask(present.session(), "Runtime.callFunctionOn", adoption, deadline);
    }
    if (node.path("childNodeCount").asInt(0) > 0 && !node.has("children")) {
      unread.add(address);
      return;
    }
    for (String below : List.of("shadowRoots", "children")) {
      node.path(below).forEach(child -> adoptClosedRoots(present, child, unread, deadline));
    }
  }

  @Override
  public void setFiles(int element, List<Path> files, Deadline deadline) {
    World present = world(deadline);
    ObjectNode handle = handle(present, "bridle.element(" + element + ")", deadline);
    ask(present.session(), "DOM.setFileInputFiles", fileList(files).setAll(handle), deadline);
    present.session().tell("Runtime.releaseObject", handle);
  }

  @Override
  public boolean isDetached() {
    return detached;
  }

  static ObjectNode evaluation(String expression) {
    return Json.object()
        .put("expression", expression)
        .put("returnByValue", true)
        .put("awaitPromise", true);
  }

  static ObjectNode fileList(List<Path> files) {
    ObjectNode parameters = Json.object();
    var list = parameters.putArray("files");
    files.forEach(file -> list.add(file.toAbsolutePath().toString()));
    return parameters;
  }

  void moveTo(Session owner) {
    session = owner;
  }

  void enter(World created) {
    session = created.session();
    world = created;
  }

  boolean hasWorld(Session owner, int number) {
    World present = world;
    return present != null && present.id() == number && present.session().equals(owner);
  }

  /** Chromium may never answer a call whose world has gone, so such calls are ended here. */
  void leaveIf(Predicate<World> gone) {
    World present = world;
    if (present != null && gone.test(present)) {
      world = null;
      waits.fail(new DocumentGone());
    }
  }

  void detach() {
    detached = true;
    leaveIf(_ -> true);
  }

  private World world(Deadline deadline) {
    if (world == null && !detached) {
      // The world is reported before this is answered.
      ObjectNode parameters = Json.object().put("frameId", id).put("worldName", WORLD);
      ask(session, "Page.createIsolatedWorld", parameters, deadline);
    }
    World present = world;
    if (present == null) {
      throw new DocumentGone();
    }
    return present;
  }

  private ObjectNode handle(World present, String expression, Deadline deadline) {
    JsonNode result = evaluate(present, Json.object().put("expression", expression), deadline);
    if (!result.has("objectId")) {
      throw new DocumentGone();
    }
    return Json.object().set("objectId", result.path("objectId"));
  }

  private JsonNode evaluate(World present, ObjectNode parameters, Deadline deadline) {
    parameters.put("uniqueContextId", present.uniqueId());
    JsonNode answer = ask(present.session(), "Runtime.evaluate", parameters, deadline);
    if (answer.has("exceptionDetails")) {
      JsonNode thrown = answer.path("exceptionDetails").path("exception");
      throw new IllegalStateException(
          "The page script threw " + thrown.path("description").asString(""));
    }
    return answer.path("result");
  }

  private JsonNode ask(Session owner, String method, ObjectNode parameters, Deadline deadline) {
    try {
      return gate.pass(() -> waits.add(owner.ask(method, parameters)), deadline);
    } catch (Refusal _) {
      throw new DocumentGone();
    }
  }
}
