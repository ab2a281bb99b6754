package dev.bridle.browser.cdp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.browser.BrowserTab.Paper;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.InputStep;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.ScriptThrew;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Connection;
import dev.bridle.browser.driver.Gate;
import dev.bridle.browser.driver.LoadFailure;
import dev.bridle.browser.driver.Refusal;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The commands of a Chromium tab. {@link TabSessions} handles what the tab reports. */
final class CdpTab implements BrowserTab {
  private static final int JPEG_QUALITY = 80;

  private final CdpContext context;
  private final Session session;
  private final String targetId;
  private final Gate gate = new Gate();
  private final Frames frames;
  private final TabSessions sessions;
  private final CdpInput input;
  private final Screencast screencast;
  private final CompletableFuture<JsonNode> ready = new CompletableFuture<>();

  CdpTab(CdpContext context, Session session, String targetId, PageScripts scripts) {
    this.context = context;
    this.session = session;
    this.targetId = targetId;
    this.frames = new Frames(targetId, session, gate, scripts);
    this.screencast = new Screencast(session);
    this.sessions =
        new TabSessions(frames, gate, scripts, context.targets(), screencast, this::emit);
    this.input = new CdpInput(session);
  }

  @Override
  public String id() {
    return targetId;
  }

  @Override
  public BrowserFrame top() {
    return frames.top();
  }

  @Override
  public void navigate(String url, Deadline deadline) {
    String error;
    try {
      JsonNode answer = ask("Page.navigate", Json.object().put("url", url), deadline);
      error =
          answer.path("isDownload").asBoolean(false) ? "" : answer.path("errorText").asString("");
    } catch (Refusal e) {
      error = e.reason();
    }
    if (!error.isEmpty()) {
      throw LoadFailure.of(url, error);
    }
  }

  @Override
  public boolean traverse(int steps, Deadline deadline) {
    JsonNode history = ask("Page.getNavigationHistory", Json.object(), deadline);
    JsonNode entry = history.path("entries").path(history.path("currentIndex").asInt() + steps);
    if (entry.isMissingNode()) {
      return false;
    }
    ask("Page.navigateToHistoryEntry", Json.object().set("entryId", entry.path("id")), deadline);
    return true;
  }

  @Override
  public void reload(Deadline deadline) {
    ask("Page.reload", Json.object(), deadline);
  }

  @Override
  public void stopLoading() {
    session.tell("Page.stopLoading");
  }

  @Override
  public void stopScript() {
    session.tell("Runtime.terminateExecution");
  }

  @Override
  public void input(List<InputStep> steps, Deadline deadline) {
    gate.pass(() -> input.send(steps), deadline);
  }

  @Override
  public JsonNode evaluate(String expression, Deadline deadline) {
    ObjectNode parameters = CdpFrame.evaluation(expression).put("userGesture", true);
    JsonNode answer;
    try {
      answer = ask("Runtime.evaluate", parameters, deadline);
    } catch (Refusal _) {
      throw new DocumentGone();
    }
    if (answer.has("exceptionDetails")) {
      throw new ScriptThrew(ConsoleText.ofException(answer.path("exceptionDetails")));
    }
    return answer.path("result").path("value");
  }

  @Override
  public byte[] screenshot(
      @Nullable Area area, double scale, ImageFormat format, Deadline deadline) {
    ObjectNode parameters =
        Json.object()
            .put("format", format.name().toLowerCase(Locale.ROOT))
            .put("optimizeForSpeed", true);
    if (format == ImageFormat.JPEG) {
      parameters.put("quality", JPEG_QUALITY);
    }
    if (area != null) {
      parameters.put("captureBeyondViewport", !isInViewport(area, deadline));
      ObjectNode clip = parameters.putObject("clip").put("x", area.x()).put("y", area.y());
      clip.put("width", area.width()).put("height", area.height()).put("scale", scale);
    }
    return decode(ask("Page.captureScreenshot", parameters, deadline).path("data"));
  }

  /** Capturing beyond the viewport resizes the page for a moment, which the page can notice. */
  private boolean isInViewport(Area area, Deadline deadline) {
    JsonNode view = ask("Page.getLayoutMetrics", Json.object(), deadline).path("cssLayoutViewport");
    double right = area.x() - view.path("pageX").asDouble();
    double down = area.y() - view.path("pageY").asDouble();
    return right >= 0
        && down >= 0
        && right + area.width() <= view.path("clientWidth").asDouble()
        && down + area.height() <= view.path("clientHeight").asDouble();
  }

  @Override
  public boolean sendPictures(@Nullable Consumer<byte[]> receiver) {
    screencast.sendTo(receiver);
    return true;
  }

  @Override
  public byte[] pdf(Paper paper, Deadline deadline) {
    ObjectNode parameters =
        Json.object()
            .put("paperWidth", paper.width())
            .put("paperHeight", paper.height())
            .put("landscape", paper.landscape())
            .put("printBackground", paper.background());
    return decode(ask("Page.printToPDF", parameters, deadline).path("data"));
  }

  @Override
  public void answerDialog(boolean accept, @Nullable String text, Deadline deadline) {
    ObjectNode parameters = Json.object().put("accept", accept);
    if (text != null) {
      parameters.put("promptText", text);
    }
    try {
      deadline.await(session.ask("Page.handleJavaScriptDialog", parameters), "the dialog to close");
    } catch (Refusal e) {
      if (!context.answerOlderDialog(targetId, parameters, deadline)) {
        throw e;
      }
    }
  }

  @Override
  public Optional<byte[]> responseBody(String request, Deadline deadline) {
    // A body is kept by whichever process received it.
    for (Session holder : sessions.all()) {
      ObjectNode parameters = Json.object().put("requestId", request);
      try {
        JsonNode answer =
            gate.pass(() -> holder.ask("Network.getResponseBody", parameters), deadline);
        JsonNode body = answer.path("body");
        boolean encoded = answer.path("base64Encoded").asBoolean(false);
        return Optional.of(encoded ? decode(body) : body.asString("").getBytes(UTF_8));
      } catch (Refusal _) {
        // Not this one.
      }
    }
    return Optional.empty();
  }

  @Override
  public void activate() {
    if (!context.isBorrowed()) {
      session.tell("Page.bringToFront");
    }
  }

  /** A popup that is closed while it is still held may leave its opener's process held for ever. */
  @Override
  public void close() {
    var _ =
        ready
            .copy()
            .orTimeout(1, TimeUnit.SECONDS)
            .whenComplete((_, _) -> context.closeTabs(List.of(targetId)));
  }

  void start(boolean late) {
    var _ =
        sessions
            .attach(session, late)
            .whenComplete((answer, fault) -> {
              if (fault == null) {
                ready.complete(answer);
              } else {
                ready.completeExceptionally(fault);
              }
            });
  }

  /** A navigation does not queue behind the set-up: sent too early, it would go unreported. */
  void awaitReady(Deadline deadline) {
    gate.pass(() -> ready, deadline);
  }

  void replayDialog(JsonNode event) {
    sessions.onDialog(event);
  }

  Frames frames() {
    return frames;
  }

  void emit(TabEvent event) {
    context.emit(this, event);
  }

  void onClosed() {
    context.forget(targetId);
    emit(new TabEvent.Closed());
    gate.onEnded(
        new Failure(ErrorCode.BROWSER_LOST, "The tab was closed.", "The next call uses another."));
    sessions.detachAll();
  }

  void onBrowserLost() {
    emit(new TabEvent.Crashed());
    gate.onEnded(Connection.lost());
  }

  private JsonNode ask(String method, ObjectNode parameters, Deadline deadline) {
    return gate.pass(() -> session.ask(method, parameters), deadline);
  }

  private static byte[] decode(JsonNode base64) {
    return Base64.getDecoder().decode(base64.asString(""));
  }
}
