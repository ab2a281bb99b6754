package dev.bridle.browser.cdp;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.driver.Gate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Sets up a tab's session and those of its out-of-process frames, and translates their events. */
final class TabSessions {
  /** The tab's own session comes first. */
  private final List<Session> sessions = new CopyOnWriteArrayList<>();

  private final Frames frames;
  private final Gate gate;
  private final PageScripts scripts;
  private final Targets targets;
  private final Screencast screencast;
  private final Consumer<TabEvent> listener;
  private final LoadingEvents loading;

  TabSessions(
      Frames frames,
      Gate gate,
      PageScripts scripts,
      Targets targets,
      Screencast screencast,
      Consumer<TabEvent> listener) {
    this.frames = frames;
    this.gate = gate;
    this.scripts = scripts;
    this.targets = targets;
    this.screencast = screencast;
    this.listener = listener;
    this.loading = new LoadingEvents(frames, listener);
  }

  List<Session> all() {
    return sessions;
  }

  /**
   * Commands run in the order sent, so none needs to be awaited before the target is let go.
   *
   * @param late whether the target has a document already
   */
  CompletableFuture<JsonNode> attach(Session session, boolean late) {
    sessions.add(session);
    session.connection().handle(session.id(), (method, event) -> onEvent(session, method, event));
    targets.add(
        session, sessions.size() == 1 ? Overrides.Kind.TAB : Overrides.Kind.FRAME, gate::onEnded);
    session.tell("Page.enable");
    if (late) {
      // Before the worlds are reported, so that the frames which hold them are known.
      var _ = session.ask("Page.getFrameTree").thenAccept(tree -> frames.onTree(session, tree));
    }
    session.tell("Page.setLifecycleEventsEnabled", Json.object().put("enabled", true));
    session.tell("Page.setInterceptFileChooserDialog", Json.object().put("enabled", true));
    // Without this, a tab in the background gets no frames and no focus events.
    session.tell("Emulation.setFocusEmulationEnabled", Json.object().put("enabled", true));
    session.tell("Network.enable", Json.object().put("maxPostDataSize", 1));
    session.tell("Log.enable");
    session.tell("Runtime.enable");
    session.tell(
        "Runtime.addBinding",
        Json.object().put("name", "bridleReport").put("executionContextName", CdpFrame.WORLD));
    String install = "Page.addScriptToEvaluateOnNewDocument";
    session.tell(install, Json.object().put("source", scripts.hooks()).put("runImmediately", true));
    session.tell(
        install, Json.object().put("source", scripts.isolated()).put("worldName", CdpFrame.WORLD));
    session.holdNewTargets();
    return session.ask("Runtime.runIfWaitingForDebugger");
  }

  void detachAll() {
    sessions.forEach(this::detach);
  }

  private void detach(Session session) {
    sessions.remove(session);
    targets.remove(session);
    frames.onWorldsCleared(session);
    session.connection().forget(session.id());
  }

  private void onEvent(Session session, String method, JsonNode event) {
    switch (method) {
      case "Target.attachedToTarget" -> onAttached(session, session.named(event), event);
      case "Target.detachedFromTarget" -> detach(session.named(event));
      case "Inspector.targetCrashed" -> onCrashed(session);
      case "Runtime.executionContextCreated" -> frames.onWorld(session, event.path("context"));
      case "Runtime.executionContextDestroyed" ->
          frames.onWorldDestroyed(event.path("executionContextUniqueId").asString(""));
      case "Runtime.executionContextsCleared" -> frames.onWorldsCleared(session);
      case "Runtime.bindingCalled" ->
          frames
              .withWorld(session, event.path("executionContextId").asInt(0))
              .map(frame -> new TabEvent.Reported(frame, event.path("payload").asString("")))
              .ifPresent(listener);
      case "Runtime.consoleAPICalled" -> listener.accept(ConsoleText.ofCall(event));
      case "Runtime.exceptionThrown" -> listener.accept(ConsoleText.ofUncaught(event));
      case "Log.entryAdded" -> {
        loading.onLogged(event.path("entry"));
        ConsoleText.ofBrowserEntry(event.path("entry")).ifPresent(listener);
      }
      case "Page.javascriptDialogOpening" -> onDialog(event);
      case "Page.javascriptDialogClosed" -> {
        gate.onDialogClosed();
        listener.accept(new TabEvent.DialogClosed());
      }
      case "Page.screencastFrame" -> screencast.onFrame(event);
      case "Page.windowOpen" -> listener.accept(new TabEvent.PopupRequested());
      case "Page.fileChooserOpened" -> onChooser(session, event);
      case "Fetch.requestPaused", "Fetch.authRequired" ->
          targets.onRequestEvent(session, method, event, listener);
      default -> loading.onEvent(session, method, event);
    }
  }

  private void onAttached(Session parent, Session child, JsonNode event) {
    JsonNode target = event.path("targetInfo");
    if (target.path("type").asString("").equals("iframe")) {
      frames.get(target.path("targetId").asString("")).moveTo(child);
      var _ = attach(child, !event.path("waitingForDebugger").asBoolean(false));
    } else {
      targets.addOther(parent, child, target);
    }
  }

  private void onCrashed(Session session) {
    if (sessions.indexOf(session) != 0) {
      detach(session);
      return;
    }
    listener.accept(new TabEvent.Crashed());
    gate.onEnded(
        new Failure(ErrorCode.BROWSER_LOST, "The tab crashed.", "The next call reopens it."));
  }

  void onDialog(JsonNode event) {
    var dialog =
        new TabEvent.DialogOpened(
            event.path("type").asString(""),
            event.path("message").asString(""),
            event.path("defaultPrompt").asString(""));
    listener.accept(dialog);
    gate.onDialogOpened(dialog);
  }

  private void onChooser(Session session, JsonNode event) {
    int input = event.path("backendNodeId").asInt(0);
    listener.accept(
        new TabEvent.ChooserOpened((files, deadline) -> {
          if (input == 0) {
            throw new Failure(
                ErrorCode.UNSUPPORTED,
                "The page asks for files through the File System Access API.",
                "Look for a file input on the page.");
          }
          var parameters = CdpFrame.fileList(files).put("backendNodeId", input);
          gate.pass(() -> session.ask("DOM.setFileInputFiles", parameters), deadline);
        }));
  }
}
