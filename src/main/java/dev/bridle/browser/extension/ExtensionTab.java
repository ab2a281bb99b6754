package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Gate;
import dev.bridle.browser.driver.LoadFailure;
import dev.bridle.browser.driver.NetworkErrors;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The commands of a tab. {@link TabEvents} handles what it reports. */
final class ExtensionTab implements BrowserTab {
  private final ExtensionContext context;
  private final Link link;
  private final int id;
  private final boolean persons;
  private final Gate gate = new Gate();
  private final ExtensionFrame top;
  private final Map<Long, ExtensionFrame> frames = new ConcurrentHashMap<>();
  private final SyntheticInput input = new SyntheticInput(this);
  private volatile @Nullable Size viewport;

  /** They come on the socket's thread, and are passed on within a call. */
  private final Queue<String> remarks = new ConcurrentLinkedQueue<>();

  ExtensionTab(ExtensionContext context, int id, boolean persons) {
    this.context = context;
    this.link = context.link();
    this.id = id;
    this.persons = persons;
    this.top = new ExtensionFrame(this, 0);
  }

  @Override
  public String id() {
    return Integer.toString(id);
  }

  @Override
  public ExtensionFrame top() {
    return top;
  }

  @Override
  public void navigate(String url, Deadline deadline) {
    JsonNode outcome = ask("navigate", about().put("url", url), deadline);
    if (outcome.has("failed")) {
      throw LoadFailure.of(url, NetworkErrors.name(outcome.path("failed").asString("")));
    }
  }

  @Override
  public boolean traverse(int steps, Deadline deadline) {
    return ask("traverse", about().put("back", steps < 0), deadline).asBoolean(false);
  }

  @Override
  public void reload(Deadline deadline) {
    ask("reload", about(), deadline);
  }

  @Override
  public void stopLoading() {
    var _ = link.tell("inFrame", about().put("frame", 0).put("op", "stop"));
  }

  /** An extension has no way to. */
  @Override
  public void stopScript() {}

  @Override
  public void input(List<InputStep> steps, Deadline deadline) {
    input.send(steps, deadline);
  }

  @Override
  public JsonNode evaluate(String expression, Deadline deadline) {
    return top.evaluate(Json.object().put("source", expression), deadline);
  }

  @Override
  public byte[] screenshot(
      @Nullable Area area, double scale, ImageFormat format, Deadline deadline) {
    ObjectNode order = about().put("scale", scale);
    order.put("format", format.name().toLowerCase(Locale.ROOT));
    if (area != null) {
      ObjectNode box = order.putObject("area").put("x", area.x()).put("y", area.y());
      box.put("width", area.width()).put("height", area.height());
    }
    return Base64.getDecoder().decode(ask("screenshot", order, deadline).asString(""));
  }

  @Override
  public byte[] pdf(Paper paper, Deadline deadline) {
    throw Gap.PDF.refusal();
  }

  @Override
  public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
    link.ask("answerDialog", about().put("accept", accept).put("text", text), deadline);
  }

  @Override
  public Optional<byte[]> responseBody(String request, Deadline deadline) {
    throw Gap.RESPONSE_BODIES.refusal();
  }

  /** The window is a person's. */
  @Override
  public void activate() {}

  @Override
  public void show(Deadline deadline) {
    link.ask("show", about(), deadline);
  }

  @Override
  public void moveToOwnWindow(Deadline deadline) {
    link.ask("moveToOwnWindow", about(), deadline);
  }

  @Override
  public Optional<Size> ownViewport() {
    return Optional.ofNullable(viewport);
  }

  @Override
  public boolean isPersons() {
    return persons;
  }

  @Override
  public void close() {
    var _ = link.tell("closeTab", about());
    if (persons) {
      emit(
          new TabEvent.Remark(
              "That tab is its user's own, so Bridle let go of it and left it open."));
    }
  }

  /** The start of a command about this tab. */
  ObjectNode about() {
    return Json.object().put("tab", id);
  }

  JsonNode ask(String command, ObjectNode arguments, Deadline deadline) {
    var sent = new AtomicReference<CompletableFuture<JsonNode>>();
    try {
      return gate.pass(
          () -> {
            CompletableFuture<JsonNode> answer = link.send(command, arguments, deadline);
            sent.set(answer);
            return answer;
          },
          deadline);
    } finally {
      Optional.ofNullable(sent.get()).ifPresent(answer -> answer.cancel(false));
      for (String remark; (remark = remarks.poll()) != null; ) {
        emit(new TabEvent.Remark(remark));
      }
    }
  }

  /** Has the present call say this, or else the next. */
  void remark(String text) {
    if (!remarks.contains(text)) {
      remarks.add(text);
    }
  }

  Gate gate() {
    return gate;
  }

  ExtensionFrame frame(long number) {
    return number == 0
        ? top
        : frames.computeIfAbsent(number, _ -> new ExtensionFrame(this, number));
  }

  /** A frame has a new document, or is gone, and so are the frames that it held. */
  void detachBelow(ExtensionFrame parent) {
    frames.values().stream()
        .filter(frame -> parent.equals(top) || frame.isIn(parent))
        .toList()
        .forEach(this::detach);
  }

  void detach(ExtensionFrame frame) {
    if (frames.remove(frame.id(), frame)) {
      frame.onDetached();
      detachBelow(frame);
    }
  }

  void emit(TabEvent event) {
    context.emit(this, event);
  }

  void onResized(Size size) {
    viewport = size;
  }

  void onClosed() {
    emit(new TabEvent.Closed());
    gate.onEnded(Refusals.tabGone());
  }

  void onLost(Failure why) {
    gate.onEnded(why);
    emit(new TabEvent.Crashed());
  }
}
