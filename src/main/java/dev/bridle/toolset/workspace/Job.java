package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Engine;
import dev.bridle.action.Outgoing;
import dev.bridle.action.Reply;
import dev.bridle.action.Step;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Caller;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.config.Settings;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.server.ToolCall;
import dev.bridle.text.Concealed;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One run of an operation, and all that it may use. */
final class Job {
  /** What an action gets for its own work, once its element is there. */
  private static final Duration TIME_TO_ACT = Duration.ofSeconds(30);

  private static final Duration TIME_TO_OPEN = Duration.ofMinutes(2);

  /** One request, which the steps of a flow share. See {@link #spare} for {@code spared}. */
  record Errand(
      Engine engine, ToolCall request, Naming naming, boolean overRest, Set<String> spared) {
    Errand(Engine engine, ToolCall request, Naming naming, boolean overRest) {
      this(engine, request, naming, overRest, new HashSet<>(Set.of(naming.name())));
    }
  }

  private final Errand errand;
  private final Described.Order order;
  private final @Nullable Call call;
  private final Map<Object, Object> kept = new HashMap<>();
  private final ObjectNode result = Json.object();
  private @Nullable Image image;
  private @Nullable Desk desk;

  Job(Errand errand, Described.Order order, @Nullable Call call) {
    this.errand = errand;
    this.order = order;
    this.call = call;
  }

  Offered operation() {
    return order.offered();
  }

  Errand errand() {
    return errand;
  }

  Engine engine() {
    return errand.engine();
  }

  Settings settings() {
    return engine().settings();
  }

  /** Its workspace is {@link #workspace}. */
  Caller caller() {
    return errand.request().caller().in(workspace());
  }

  String workspace() {
    return errand.naming().name();
  }

  /** For an operation that needs the turn or a page. */
  Call call() {
    return requireNonNull(call, "The operation has not asked for the workspace's turn");
  }

  Desk desk() {
    if (desk == null) {
      desk = Desk.read(call());
    }
    return desk;
  }

  void keep(Desk changed) {
    changed.write(call());
    desk = changed;
  }

  Duration patience() {
    return Duration.ofSeconds(order.shared().waitTimeout());
  }

  /** Where an {@link Addition} keeps something from before the operation until after it. */
  Map<Object, Object> kept() {
    return kept;
  }

  /** Adds fields to the result that its record cannot describe. */
  void put(ObjectNode fields) {
    result.setAll(fields);
  }

  /**
   * Keeps masks off a name or a link that the caller needs whole, and that no page can have put a
   * secret in. A stored user name such as "admin" is often a part of one.
   */
  String spare(String address) {
    errand.spared().add(address);
    return address;
  }

  /** The picture for the result: an image block over MCP, and the field {@code image} over REST. */
  void show(Image picture) {
    image = picture;
  }

  @Nullable Image image() {
    return image;
  }

  /** Runs one of the engine's actions, whose element has {@code wait_timeout} to get ready. */
  Reply<?> act(String action, ObjectNode arguments) {
    return act(action, arguments, patience(), TIME_TO_ACT);
  }

  Reply<?> act(String action, ObjectNode arguments, Duration patience, Duration work) {
    long millis = Math.min(patience.plus(work).toMillis(), Duration.ofHours(1).toMillis());
    Step step = step(action, arguments.put("timeout_ms", millis));
    try {
      return call().until(call().deadline().patientFor(patience)).run(step);
    } catch (Failure e) {
      throw Errors.ofStep(e);
    }
  }

  Step step(String action, ObjectNode arguments) {
    Catalogue catalogue = engine().catalogue();
    return catalogue.get(action).bind(arguments, settings(), catalogue);
  }

  void navigate(String url) {
    act(
        "navigate",
        Json.object().put("url", call().allowedUrl(url)),
        Duration.ZERO,
        desk().pageLoadTime(this));
  }

  /** The workspace's tabs, in a browser that is opened now if there is none. */
  Tabs openBrowser() {
    try {
      return call().browser().tabs(call().deadline().atMost(TIME_TO_OPEN));
    } catch (Failure e) {
      throw Errors.ofOpening(e);
    }
  }

  /** The tab that the next action will work in. */
  Tab tab() {
    return call().browser().tab(call().deadline().atMost(desk().pageLoadTime(this)));
  }

  /** Adds to the notes of the result. */
  void note(String sentence) {
    call().workspace().news().add(sentence);
  }

  /** Whether a browser is running now. Opens none. */
  boolean isLive() {
    try {
      return call().browser().isOpen();
    } catch (Failure e) {
      throw Errors.ofOpening(e);
    }
  }

  /** Fails unless open_session has opened a browser. Replaces one that was reaped. */
  void requireBrowser() {
    if (!isLive()) {
      desk().requireOpen();
      openBrowser();
    }
  }

  /** Runs the operation, and gives its result with every secret masked. */
  ObjectNode run() {
    List<Addition> additions = call == null ? List.of() : Operations.ADDITIONS;
    additions.forEach(each -> each.before(this));
    Record own;
    try {
      own = operation().needs() == Offered.Needs.PAGE ? runOnPage() : order.body().apply(this);
    } catch (Failure e) {
      String remarks =
          additions.stream()
              .map(each -> each.remark(this))
              .filter(remark -> !remark.isEmpty())
              .collect(Collectors.joining(" "));
      throw Errors.worded(e, remarks);
    }
    additions.stream()
        .map(each -> each.after(this))
        .filter(Objects::nonNull)
        .forEach(fields -> put(Shape.write(fields)));
    ObjectNode all = Shape.write(own).setAll(result);
    return own instanceof Outgoing.Unmasked ? all : Concealed.maskFields(all, errand.spared());
  }

  private Record runOnPage() {
    requireBrowser();
    var stay = new Stay(this);
    String url = order.shared().url();
    if (url != null && !stay.isAt(call().allowedUrl(url))) {
      navigate(url);
    }
    try {
      Record own = order.body().apply(this);
      stay.end();
      put(Shape.write(Place.of(this)));
      return own;
    } catch (Failure e) {
      stay.comeBack();
      throw e;
    }
  }
}
