package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.Profile.EXTRA;
import static dev.bridle.toolset.zen.ZenTool.Kind.ACTS;
import static dev.bridle.toolset.zen.ZenTool.Kind.MOVES;
import static dev.bridle.toolset.zen.ZenTool.Kind.READS;

import dev.bridle.action.Call;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.page.Tab;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** Tabs, their dialogs, and the end of a session. */
final class TabTools {
  static final String CLOSE = "close";

  private static final String TAB = "a tab (id, targetId, label, url, title, active)";
  private static final String NAMING = "t1, a label or firefox:12.";

  private TabTools() {}

  static List<ZenTool> all() {
    return List.of(
        new ZenTool(
            CORE,
            "tab_new",
            MOVES,
            "Open a tab behind the user's, and bind it.",
            TAB,
            TabTools::openLabelled,
            Param.text("url", "What to load."),
            Param.text("label", "A name for it, unique in the session.")),
        new ZenTool(
            CORE,
            "tab_list",
            READS,
            "The tabs that the session can use. The active one is that which it is bound to.",
            "tabs",
            TabTools::list),
        new ZenTool(
            CORE,
            "tab_switch",
            MOVES,
            "Bind another tab, which stays where it is. Every ref goes stale. Naming the tab that is bound already brings it to the front.",
            TAB,
            TabTools::switchTo,
            Param.text("tab", NAMING).required()),
        new ZenTool(
            CORE,
            "tab_close",
            ACTS,
            "Close a tab that this server opened.",
            "closed",
            TabTools::closeTab,
            Param.text("tab", NAMING + " The bound one by default.")),
        new ZenTool(
            CORE,
            CLOSE,
            ACTS,
            "End the session. Only tabs and containers that this server made are closed, never the browser.",
            "closed, scope",
            TabTools::close,
            Param.flag("all", false, "End every session.")),
        new ZenTool(
            EXTRA,
            "window_new",
            MOVES,
            "Open a blank tab in a new window, and bind it.",
            TAB,
            TabTools::openWindow),
        new ZenTool(
            EXTRA,
            "dialog_status",
            READS,
            "Whether an alert, confirm or prompt is waiting. One from before the tab was bound is not seen.",
            "pending, type, message",
            TabTools::dialog),
        new ZenTool(
            EXTRA,
            "dialog_accept",
            ACTS,
            "Accept the dialog that is waiting.",
            "handled",
            job -> answer(job, "accept"),
            Param.text("text", "For a prompt.")),
        new ZenTool(
            EXTRA,
            "dialog_dismiss",
            MOVES,
            "Dismiss the dialog that is waiting.",
            "handled",
            job -> answer(job, "dismiss")));
  }

  /** Opens a tab, and binds it. */
  static Tab open(Job job, String url) {
    ObjectNode arguments = Json.object().put("action", "new");
    Job.step(
        job.call(), "tabs", url.equals(Addresses.BLANK) ? arguments : arguments.put("url", url));
    return job.binding().bind(job.call(), job.call().browser().tab(job.call().deadline()));
  }

  private static ObjectNode openLabelled(Job job) {
    String url = job.has("url") ? Addresses.of(job.text("url")) : Addresses.BLANK;
    if (job.has("label")) {
      job.binding().checkLabel(job.call(), job.text("label"));
    }
    Tab tab = open(job, url);
    if (job.has("label")) {
      job.binding().label(tab, job.text("label"));
    }
    return job.binding().describe(job.call(), tab);
  }

  private static ObjectNode openWindow(Job job) {
    Tab tab = open(job, Addresses.BLANK);
    tab.port().moveToOwnWindow(job.call().deadline());
    return job.binding().describe(job.call(), tab);
  }

  private static ObjectNode list(Job job) {
    admit(job);
    ObjectNode data = Json.object();
    data.putArray("tabs")
        .addAll(job.binding().list(job.call()).stream().map(job.binding()::describe).toList());
    return data;
  }

  private static ObjectNode switchTo(Job job) {
    admit(job);
    Call call = job.call();
    String id = job.binding().idOf(call, job.text("tab"));
    Tab tab = call.browser().adopt(id, call.deadline());
    if (job.binding().boundId().equals(Optional.of(id))) {
      tab.port().show(call.deadline());
    }
    return job.binding().describe(call, job.binding().bind(call, tab));
  }

  private static ObjectNode closeTab(Job job) {
    Call call = job.call();
    String id = job.has("tab") ? job.binding().idOf(call, job.text("tab")) : job.tab().port().id();
    String name = job.binding().nameOf(id);
    Tab tab =
        call.tabs().all().stream()
            .filter(each -> each.port().id().equals(id) && !each.port().isPersons())
            .findAny()
            .orElseThrow(() ->
                new Fault(
                    Code.UNSUPPORTED_CAPABILITY,
                    name
                        + " is the user's own tab, and only tabs that this server opened are closed. Ask the user to close it."));
    Job.step(call, "tabs", Json.object().put("action", "close").put("tab", tab.id()));
    job.binding().release(id);
    return Json.object().put("closed", name);
  }

  private static ObjectNode close(Job job) {
    Job.step(job.call(), "session", Json.object().put("action", "forget"));
    return Json.object().put("closed", true).put("scope", job.is("all") ? "all" : "session");
  }

  private static ObjectNode dialog(Job job) {
    return job.tab()
        .dialog()
        .map(open ->
            Json.object()
                .put("pending", true)
                .put("type", open.type())
                .put("message", open.message()))
        .orElseGet(() -> Json.object().put("pending", false));
  }

  private static ObjectNode answer(Job job, String action) {
    ObjectNode arguments = Json.object().put("action", action).set("text", job.argument("text"));
    Fault.where(ErrorCode.NOT_FOUND, Code.PAGE_ERROR, () -> job.run("dialog", arguments));
    return Json.object().put("handled", true);
  }

  /** Policy may deny tabs, also those that the engine's action does not know. */
  private static void admit(Job job) {
    Call call = job.call();
    call.engine().policy().admit(call.bind("tabs", Json.object()), call.caller());
  }
}
