package dev.bridle.toolset.profiles;

import dev.bridle.action.Call;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.TabEvent;
import dev.bridle.managed.Artifacts;
import dev.bridle.managed.Event;
import dev.bridle.managed.LiveSession;
import dev.bridle.page.Tab;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.toolset.Dialogs;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs one order in its session's turn, and gives a result and keeps an event whatever comes of it.
 */
final class Errand {
  private final Order order;
  private final LiveSession session;
  private final Call call;
  private final Event event;
  private final Steps steps;
  private final ObjectNode result = Json.object().put("ok", true);
  private final List<String> notes = new ArrayList<>();

  Errand(Order order, LiveSession session, Artifacts artifacts, Call call) {
    this.order = order;
    this.session = session;
    this.call = call;
    this.event = new Event(order.type()).on(order.text("selector"), order.text("ref"));
    this.steps = new Steps(order, session, artifacts, call, event, result);
  }

  /** A failure in the page is a result too. */
  ObjectNode run() {
    try {
      answerDialogs();
      steps.perform();
      answerDialogs();
      if (order.purpose() == Order.Purpose.ACTION && !order.type().equals("snapshot")) {
        look();
      }
    } catch (Failure e) {
      String message = Errors.worded(e.message());
      result.put("ok", false).put("errorMessage", message);
      // What a field made of the text would give the text away.
      event.failed(
          order.type().equals("type") && !Steps.MISSED.contains(e.code())
              ? e.code().meaning()
              : message);
    }
    String url = call.browser().lastKnownTab().map(Tab::url).orElse("about:blank");
    boolean stayed = order.type().equals("goto") && result.has("errorMessage");
    String id = session.append(event.at(stayed ? order.url() : url));
    if (id == null) {
      notes.add("The store did not answer, so this may be missing from the session's history.");
    }
    if (result.has("artifact")) {
      result.put("eventId", id);
    }
    notes.addAll(call.workspace().conclude().notes());
    notes.forEach(note -> result.withArrayProperty("notes").add(Errors.worded(note)));
    return Concealed.maskFields(result.put("url", url));
  }

  /** The picture alone. A dialog would hold it up, and the next result tells of the answer. */
  byte[] preview() {
    answerDialogs();
    return steps.preview();
  }

  /** The action is done whether or not its page can then be read. */
  private void look() {
    try {
      steps.snapshot();
    } catch (Failure e) {
      notes.add("There is no snapshot. " + e.message());
    }
  }

  /** No action of this API answers them. */
  private void answerDialogs() {
    for (int count = 0; count < Dialogs.MOST; count++) {
      TabEvent.DialogOpened dialog =
          call.browser().lastKnownTab().flatMap(Tab::dialog).orElse(null);
      if (dialog == null) {
        return;
      }
      boolean accept = Dialogs.isAccepted(dialog.type());
      call.run("dialog", Dialogs.answer(accept));
      call.workspace()
          .news()
          .add(
              "%s the page's %s dialog: %s"
                  .formatted(
                      accept ? "Accepted" : "Dismissed",
                      dialog.type(),
                      Texts.quote(dialog.message())));
    }
  }
}
