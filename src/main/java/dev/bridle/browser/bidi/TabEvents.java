package dev.bridle.browser.bidi;

import dev.bridle.browser.TabEvent;
import tools.jackson.databind.JsonNode;

/** Translates what a tab reports, on the connection's thread. */
final class TabEvents {
  private final BidiTab tab;
  private final LoadingEvents loading;
  private final TabDownloads downloads;

  TabEvents(BidiTab tab) {
    this.tab = tab;
    this.loading = new LoadingEvents(tab);
    this.downloads = new TabDownloads(tab::emit);
  }

  TabDownloads downloads() {
    return downloads;
  }

  void on(BidiFrame frame, String method, JsonNode event) {
    switch (method) {
      case "log.entryAdded" -> tab.emit(ConsoleText.of(event));
      case "browsingContext.userPromptOpened" -> onDialog(event);
      case "browsingContext.userPromptClosed" -> {
        tab.gate().onDialogClosed();
        tab.emit(new TabEvent.DialogClosed());
      }
      case "input.fileDialogOpened" ->
          tab.emit(
              new TabEvent.ChooserOpened(
                  (files, deadline) -> frame.give(event.path("element"), files, deadline)));
      case "browsingContext.downloadWillBegin" -> {
        downloads.onStarted(event);
        loading.abandon(frame, event);
      }
      case "browsingContext.downloadEnd" -> downloads.onEnded(event);
      case "script.message" -> onReport(frame, RemoteValues.plain(event.path("data")));
      default -> loading.on(frame, method, event);
    }
  }

  void forget(BidiFrame frame) {
    loading.forget(frame);
  }

  private void onDialog(JsonNode event) {
    var dialog =
        new TabEvent.DialogOpened(
            event.path("type").asString(""),
            event.path("message").asString(""),
            event.path("defaultValue").asString(""));
    tab.emit(dialog);
    tab.gate().onDialogOpened(dialog);
  }

  /** What the protocol does not report, the driver's script does: see {@code reports.js}. */
  private void onReport(BidiFrame frame, JsonNode report) {
    if (report.isString()) {
      tab.emit(new TabEvent.Reported(frame, report.asString()));
      return;
    }
    String url = report.path("url").asString("");
    switch (report.path("what").asString("")) {
      case "moved" -> tab.emit(new TabEvent.Loading(frame, TabEvent.Stage.MOVED, url));
      case "hidden" -> tab.context().browser().windows().noteHidden(tab.id());
      default -> {}
    }
  }
}
