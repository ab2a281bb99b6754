package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.Profile.EXTRA;
import static dev.bridle.toolset.zen.ZenTool.Kind.ACTS;
import static dev.bridle.toolset.zen.ZenTool.Kind.MOVES;
import static dev.bridle.toolset.zen.ZenTool.Kind.READS;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.page.Logs;
import dev.bridle.page.Scripts;
import dev.bridle.page.Tab;
import dev.bridle.text.Concealed;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Going to pages, and reading them whole. */
final class PageTools {
  private static final int MOST_CHARACTERS = 10 << 20;

  /** What a script gives in place of its value when the page forbids eval. No page can know it. */
  private static final String NO_EVAL = UUID.randomUUID().toString();

  private PageTools() {}

  static List<ZenTool> all() {
    return List.of(
        new ZenTool(
            CORE,
            "open",
            MOVES,
            "Load an address in the session's tab. In the default session that is the user's own tab: use tab_new to leave their page alone.",
            "url, title",
            PageTools::open,
            Param.text("url", "http, https or about:blank. A bare host gets https://.")
                .orElse(Addresses.BLANK),
            Param.unsupported("headed", "boolean"),
            Param.unsupported("webgpu", "boolean"),
            Param.unsupported("webmcp", "boolean")),
        new ZenTool(
            CORE,
            "back",
            MOVES,
            "Go back in the tab's history.",
            "url, title",
            job -> go(job, "back")),
        new ZenTool(
            CORE,
            "forward",
            MOVES,
            "Go forward in the tab's history.",
            "url, title",
            job -> go(job, "forward")),
        new ZenTool(
            CORE, "reload", MOVES, "Load the page again.", "url, title", job -> go(job, "reload")),
        new ZenTool(
            CORE,
            "read",
            MOVES,
            "Read the live page as Markdown.",
            "title, content, url, contentType",
            PageTools::read,
            Param.text("url", "Go here first, unless the tab is there."),
            Param.flag("raw", false, "The page's HTML as it is."),
            Param.flag("outline", false, "Only the headings."),
            Param.text("filter", "Only the sections that hold this text."),
            Param.flag(
                "requireMd", false, "Fail unless the server offers the page as text/markdown."),
            Param.choice(
                "llms",
                "Fetch the nearest llms.txt, or llms-full.txt, up the path.",
                "index",
                "full"),
            Param.integer("readTimeoutMs", 1, Job.LONGEST_MILLIS, "For loading and reading.")
                .orElse(30_000)),
        new ZenTool(
            CORE,
            "snapshot",
            READS,
            "The page's accessibility tree, with a ref (e3) for each control, which any selector may be. It clicks nothing, and shows no password.",
            "snapshot, refs, rootMatchCount",
            PageTools::snapshot,
            Param.flag("interactive", true, "Only controls, headings, frames and players."),
            Param.flag("compact", false, "No containers that lack a name."),
            Param.integer("depth", 0, 1000, "The deepest level, of which the first is 0."),
            Tools.selector("Only this part."),
            Param.flag("includeUrls", false, "Say where each link leads.")),
        Screenshots.TOOL,
        new ZenTool(
            CORE,
            "get_url",
            READS,
            "The tab's address.",
            "url",
            job -> Json.object().put("url", job.tab().url())),
        new ZenTool(
            CORE,
            "get_title",
            READS,
            "The page's title.",
            "title",
            job -> place(job).retain("title")),
        new ZenTool(
            CORE,
            "eval",
            ACTS,
            "Run JavaScript in the page's own realm, and await its value. A site's CSP may block this; the other tools keep working there.",
            "result",
            PageTools::evaluate,
            Param.text("script", "An expression, or statements whose last gives the value.")
                .required()),
        new ZenTool(
            EXTRA,
            "frame_switch",
            MOVES,
            "Work in an iframe from now on, even one of another origin, such as a payment form. Navigation undoes it.",
            "frameId, url",
            PageTools::enterFrame,
            Param.text("frame", "The iframe's ref, CSS or frameId.")
                .with(schema -> schema.putArray("type").add("string").add("integer"))
                .required()),
        new ZenTool(
            EXTRA,
            "frame_main",
            MOVES,
            "Work in the top frame again.",
            "frameId",
            job -> frame(job, Json.object().put("action", "default")).retain("frameId")),
        new ZenTool(
            EXTRA,
            "console",
            MOVES,
            "The last 1,000 console messages since the tab was bound.",
            "messages (type, text, args), or cleared",
            PageTools::console,
            Param.flag("clear", false, "Forget them.")));
  }

  private static ObjectNode open(Job job) {
    String url = Addresses.of(job.text("url"));
    if (job.binding().isLost(job.call())) {
      TabTools.open(job, url);
      return place(job);
    }
    return go(job, url);
  }

  private static ObjectNode go(Job job, String where) {
    job.run("navigate", Json.object().put("url", where));
    return place(job);
  }

  private static ObjectNode place(Job job) {
    Tab tab = job.tab();
    return Json.object().put("url", tab.url()).put("title", tab.title(job.call().deadline()));
  }

  private static ObjectNode read(Job whole) {
    Job job = whole.within(whole.millis("readTimeoutMs"));
    if (job.has("url") && !Addresses.same(job.tab().url(), Addresses.of(job.text("url")))) {
      open(job);
    }
    ObjectNode page = job.run("inspect", Json.object()).withObjectProperty("frame");
    String type = page.path("type").asString("");
    if (job.has("llms") || (job.is("requireMd") && !type.equals("text/markdown"))) {
      String kind =
          !job.has("llms") ? "markdown" : job.text("llms").equals("full") ? "llms_full" : "llms";
      page.setAll(
          Fault.where(
              ErrorCode.NOT_FOUND,
              Code.PAGE_ERROR,
              () -> job.run("source", Json.object().put("kind", kind))));
    } else {
      // The browser wraps plain text in a page of its own.
      String format =
          type.matches("text/(plain|markdown)|application/json")
              ? "text"
              : job.is("raw") ? "html" : "markdown";
      // Without a target, the engine's Markdown is only of the main content.
      ObjectNode root = Json.object().put("target", job.target(":root")).put("format", format);
      page.set("content", job.run("read", root).path("content"));
    }
    String content = Concealed.mask(page.path("content").asString(""));
    if (content.length() > MOST_CHARACTERS) {
      throw new Fault(
          Code.PAGE_ERROR, "The page has over 10 MiB. Read a part with zen_browser_get_text.");
    }
    if (!job.is("raw") && (job.has("filter") || job.is("outline"))) {
      Sections sections = Sections.of(content).holding(job.text("filter"));
      content = job.is("outline") ? sections.headings() : sections.text();
    }
    return Json.object()
        .set("title", page.path("title"))
        .put("content", content)
        .set("url", page.path("url"))
        .set("contentType", page.path("type"));
  }

  private static ObjectNode snapshot(Job job) {
    ObjectNode arguments =
        job.onSelector()
            .put("interactive", job.is("interactive"))
            .put("compact", job.is("compact"))
            .put("urls", job.is("includeUrls"));
    ObjectNode tree = job.run("tree", arguments.set("depth", job.argument("depth")));
    int roots =
        job.has("selector") && job.ref(job.text("selector")).isEmpty()
            ? job.run("locate", Job.tests(job.text("selector")).put("hidden", true).put("limit", 0))
                .path("count")
                .asInt()
            : 1;
    boolean cut = tree.path("truncated").asBoolean();
    String lines =
        tree.path("tree").asString()
            + (cut ? "\n# It stops here. Give a selector for the rest." : "");
    return Json.object()
        .put("snapshot", lines)
        .set("refs", tree.path("refs"))
        .put("rootMatchCount", roots);
  }

  private static ObjectNode evaluate(Job job) {
    String script = job.text("script");
    JsonNode value =
        job.run("evaluate", job.onSelectorOrFrame().put("script", Scripts.program(script, NO_EVAL)))
            .path("result");
    if (value.isString() && value.asString().equals(NO_EVAL)) {
      value = job.run("evaluate", job.onSelectorOrFrame().put("script", script)).path("result");
    }
    return Json.object().set("result", value);
  }

  private static ObjectNode enterFrame(Job job) {
    String frame = job.text("frame").strip();
    return frame(
        job,
        frame.equals("0")
            ? Json.object().put("action", "default")
            : Json.object().put("target", job.target(frame.matches("\\d+") ? "e" + frame : frame)));
  }

  private static ObjectNode frame(Job job, ObjectNode arguments) {
    Fault.where(ErrorCode.INVALID_ARGUMENT, Code.ELEMENT_ERROR, () -> job.run("frame", arguments));
    JsonNode frame = job.run("inspect", Json.object()).path("frame");
    return Json.object().set("frameId", frame.path("id")).set("url", frame.path("url"));
  }

  private static ObjectNode console(Job job) {
    Tab tab = job.tab();
    // Policy may deny the log.
    job.run("logs", Json.object());
    if (job.is("clear")) {
      job.binding().clearConsole(tab);
      return Json.object().put("cleared", true);
    }
    ObjectNode data = Json.object();
    ArrayNode messages = data.putArray("messages");
    for (Logs.Message message : job.binding().console(tab)) {
      ObjectNode entry =
          messages.addObject().put("type", message.type()).put("text", message.text());
      message.arguments().forEach(entry.putArray("args")::add);
    }
    return data;
  }
}
