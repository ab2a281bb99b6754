package dev.bridle.browser.bidi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.browser.BrowserTab.Paper;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Connection;
import dev.bridle.browser.driver.Gate;
import dev.bridle.browser.driver.Refusal;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The commands of a Firefox tab. {@link TabEvents} handles what the tab reports. */
final class BidiTab implements BrowserTab {
  private static final Duration TIME_TO_SHOW = Duration.ofSeconds(2);

  private final BidiContext context;
  private final Remote remote;
  private final Windows windows;
  private final String id;
  private final Gate gate = new Gate();
  private final BidiFrame top;
  private final TabEvents events;
  private final Journeys journeys;
  private final BidiInput input;
  private final AtomicBoolean closed = new AtomicBoolean();

  BidiTab(BidiContext context, String id) {
    this.context = context;
    this.remote = context.browser().remote();
    this.windows = context.browser().windows();
    this.id = id;
    this.top = new BidiFrame(this, id, null);
    this.events = new TabEvents(this);
    this.journeys = new Journeys(this);
    this.input = new BidiInput(this);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public BidiFrame top() {
    return top;
  }

  @Override
  public void navigate(String url, Deadline deadline) {
    journeys.navigate(url, deadline);
  }

  @Override
  public boolean traverse(int steps, Deadline deadline) {
    return journeys.traverse(steps, deadline);
  }

  @Override
  public void reload(Deadline deadline) {
    journeys.reload(deadline);
  }

  @Override
  public void stopLoading() {
    remote.tell("script.evaluate", top.addressed(Json.object().put("expression", "stop()")));
  }

  /** The protocol has no way to, so a frozen tab is replaced. */
  @Override
  public void stopScript() {}

  @Override
  public void input(List<InputStep> steps, Deadline deadline) {
    focus(deadline);
    input.send(steps, deadline);
  }

  @Override
  public JsonNode evaluate(String expression, Deadline deadline) {
    focus(deadline);
    // The browser grants a gesture only when the flag changes, and a gesture soon lapses.
    remote.tell("script.evaluate", evaluation("0"));
    JsonNode answer;
    try {
      answer = ask("script.evaluate", evaluation(expression).put("userActivation", true), deadline);
    } catch (Refusal refusal) {
      throw explain(top, refusal);
    }
    if (answer.has("exceptionDetails")) {
      throw new ScriptThrew(answer.path("exceptionDetails").path("text").asString(""));
    }
    return RemoteValues.plain(answer.path("result"));
  }

  @Override
  public byte[] screenshot(
      @Nullable Area area, double scale, ImageFormat format, Deadline deadline) {
    return Pictures.screenshot(this, area, scale, format, deadline);
  }

  @Override
  public byte[] pdf(Paper paper, Deadline deadline) {
    return Pictures.pdf(this, paper, deadline);
  }

  @Override
  public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
    ObjectNode parameters = about().put("accept", accept);
    if (text != null) {
      parameters.put("userText", text);
    }
    // A dialog that is older than this connection is known only by the page's word, which is given
    // a moment before the dialog shows.
    Deadline showing = deadline.atMost(TIME_TO_SHOW);
    while (true) {
      try {
        deadline.await(
            remote.ask("browsingContext.handleUserPrompt", parameters), "the dialog to close");
        return;
      } catch (Refusal e) {
        if (!e.kind().equals("no such alert")) {
          throw e;
        }
        if (showing.isOver()) {
          events.on(top, "browsingContext.userPromptClosed", parameters);
          throw new Failure(
              ErrorCode.NOT_FOUND, "The dialog is no longer open.", "Take a snapshot.", e);
        }
        showing.pause(Duration.ofMillis(20));
      }
    }
  }

  @Override
  public Optional<byte[]> responseBody(String request, Deadline deadline) {
    ObjectNode parameters = Json.object().put("request", request).put("dataType", "response");
    try {
      JsonNode bytes = ask("network.getData", parameters, deadline).path("bytes");
      String value = bytes.path("value").asString("");
      boolean encoded = bytes.path("type").asString("").equals("base64");
      return Optional.of(encoded ? Base64.getDecoder().decode(value) : value.getBytes(UTF_8));
    } catch (Refusal _) {
      return Optional.empty();
    }
  }

  @Override
  public void activate() {
    windows.noteFocusMoved();
    if (context.isHeaded()) {
      var _ = windows.activate(id);
    }
  }

  /** The browser reports a download's end only while its tab is there, so the tab waits for it. */
  @Override
  public void close() {
    if (events.downloads().deferUntilEnded(this::close)) {
      onClosed();
    } else {
      remote.tell("browsingContext.close", about());
    }
  }

  BidiContext context() {
    return context;
  }

  Remote remote() {
    return remote;
  }

  Gate gate() {
    return gate;
  }

  TabEvents events() {
    return events;
  }

  /** The start of a command about this tab. */
  ObjectNode about() {
    return Json.object().put("context", id);
  }

  JsonNode ask(String method, ObjectNode parameters, Deadline deadline) {
    return gate.pass(() -> remote.ask(method, parameters), deadline);
  }

  void focus(Deadline deadline) {
    windows.focus(id, deadline);
  }

  /** Why a command found no document to run in. */
  Failure explain(BidiFrame frame, Refusal refusal) {
    // The page of a tab whose process has died is shown by the browser's own process.
    return frame.isTop() && refusal.reason().contains("parent process browsing contexts")
        ? onCrashed()
        : new DocumentGone();
  }

  void emit(TabEvent event) {
    context.emit(this, event);
  }

  void onClosed() {
    windows.noteFocusMoved();
    if (!closed.getAndSet(true)) {
      emit(new TabEvent.Closed());
      gate.onEnded(
          new Failure(
              ErrorCode.BROWSER_LOST, "The tab was closed.", "The next call uses another."));
    }
  }

  Failure onCrashed() {
    var crash =
        new Failure(ErrorCode.BROWSER_LOST, "The tab crashed.", "The next call reopens it.");
    emit(new TabEvent.Crashed());
    gate.onEnded(crash);
    return crash;
  }

  void onBrowserLost() {
    emit(new TabEvent.Crashed());
    gate.onEnded(Connection.lost());
  }

  private ObjectNode evaluation(String expression) {
    return Json.object()
        .put("expression", expression)
        .put("awaitPromise", true)
        .set("target", about());
  }
}
