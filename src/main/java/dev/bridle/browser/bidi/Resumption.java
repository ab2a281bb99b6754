package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.base.Linker;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Stage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;

/**
 * Finds a context's tabs again. Subscriptions, scripts and sandboxes belong to the session, which
 * has kept them, so all that a new connection lacks is what it was not there to hear.
 */
final class Resumption {
  private static final String DIALOGS = "bidi/dialogs.js";

  /** A frame that is frozen cannot say whether it has a dialog, and has none. */
  private static final Duration ANSWER_TIME = Duration.ofSeconds(3);

  private Resumption() {}

  /** Once for a session that outlives connections. */
  static CompletableFuture<JsonNode> prepare(Remote remote) {
    String script = "()=>{" + Linker.link(DIALOGS) + ".install()}";
    return remote.ask("script.addPreloadScript", Json.object().put("functionDeclaration", script));
  }

  static boolean exists(Remote remote, String context, Deadline deadline) {
    return deadline
        .await(remote.ask("browser.getUserContexts", Json.object()), "the browser to answer")
        .path("userContexts")
        .valueStream()
        .anyMatch(each -> each.path("userContext").asString("").equals(context));
  }

  static List<BrowserTab> tabsOf(BidiContext context, Deadline deadline) {
    BidiBrowser browser = context.browser();
    // Taken in on the connection's thread, so that no event about them is lost or overtaken.
    var tree = browser.remote().ask("browsingContext.getTree", Json.object());
    List<BidiFrame> frames =
        deadline.await(tree.thenApply(answer -> takeIn(context, answer)), "the tabs");
    String question = Linker.link(DIALOGS) + ".ask()";
    var answers = frames.stream().map(frame -> replayDialog(frame, question));
    deadline
        .reserving(ANSWER_TIME)
        .atMost(ANSWER_TIME)
        .finishes(CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new)));
    return frames.stream().filter(BidiFrame::isTop).<BrowserTab>map(BidiFrame::tab).toList();
  }

  private static List<BidiFrame> takeIn(BidiContext context, JsonNode tree) {
    Router router = context.browser().router();
    List<BidiFrame> frames = new ArrayList<>();
    router.add(context);
    for (JsonNode info : tree.path("contexts")) {
      String id = info.path("context").asString("");
      if (info.path("userContext").asString("").equals(context.id()) && router.frame(id) == null) {
        var tab = new BidiTab(context, id);
        takeIn(tab.top(), info, frames);
        String url = info.path("url").asString("");
        tab.emit(new TabEvent.Loading(tab.top(), Stage.COMMITTED, url));
        tab.emit(new TabEvent.Loading(tab.top(), Stage.LOADED, ""));
      }
    }
    return frames;
  }

  private static void takeIn(BidiFrame frame, JsonNode info, List<BidiFrame> frames) {
    frame.tab().context().browser().router().add(frame);
    frames.add(frame);
    for (JsonNode child : info.path("children")) {
      takeIn(frame.addChild(child.path("context").asString("")), child, frames);
    }
  }

  private static CompletableFuture<Void> replayDialog(BidiFrame frame, String question) {
    BidiTab tab = frame.tab();
    return tab.remote()
        .ask("script.evaluate", frame.addressed(Json.object().put("expression", question)))
        .thenAccept(answer -> {
          JsonNode dialog = Json.parse(answer.path("result").path("value").asString("{}"));
          if (dialog.has("type")) {
            tab.events().on(frame, "browsingContext.userPromptOpened", dialog);
          }
        });
  }
}
