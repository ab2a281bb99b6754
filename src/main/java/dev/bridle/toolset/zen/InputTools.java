package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.Profile.EXTRA;
import static dev.bridle.toolset.zen.ZenTool.Kind.ACTS;
import static dev.bridle.toolset.zen.ZenTool.Kind.MOVES;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.page.Where;
import dev.bridle.page.input.Chord;
import dev.bridle.text.Texts;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The pointer, the keyboard and fields. */
final class InputTools {
  private static final Param SELECTOR = Tools.selector("The element.").required();
  private static final String[] DIRECTIONS = {"up", "down", "left", "right"};

  private InputTools() {}

  static List<ZenTool> all() {
    return List.of(
        new ZenTool(
            CORE,
            "click",
            ACTS,
            "Click an element. The result proves only that the click was dispatched: check its effect.",
            "clicked, or the new tab",
            InputTools::click,
            SELECTOR,
            Param.flag("newTab", false, "Open the link in a new tab, and bind that.")),
        new ZenTool(
            CORE,
            "fill",
            ACTS,
            "Replace a field's text.",
            "filled",
            job -> fill(job, job.onSelector(), job.text("selector")),
            SELECTOR,
            Param.text("text", "The new text.").required()),
        new ZenTool(
            CORE,
            "type",
            ACTS,
            "Type key by key at the end of a field.",
            "typed",
            InputTools::type,
            SELECTOR,
            Param.text("text", "What to type.").required(),
            Param.flag("clear", false, "Empty the field first."),
            Param.integer("delayMs", 0, 10_000, "The pause between keys.")),
        new ZenTool(
            CORE,
            "press",
            ACTS,
            "Press a key or chord at the focus.",
            "pressed, synthetic",
            InputTools::press,
            Param.text("key", "Such as Enter, Tab or Control+a.").required()),
        new ZenTool(
            CORE,
            "check",
            ACTS,
            "Tick a checkbox, radio button or switch.",
            "checked",
            job -> tick(job, job.onSelector(), job.text("selector"), true),
            SELECTOR),
        new ZenTool(
            CORE,
            "uncheck",
            ACTS,
            "Untick a checkbox or switch.",
            "unchecked",
            job -> tick(job, job.onSelector(), job.text("selector"), false),
            SELECTOR),
        new ZenTool(
            CORE,
            "select",
            ACTS,
            "Choose options of a list.",
            "selected",
            InputTools::select,
            SELECTOR,
            Param.texts("values", "Values or labels.")
                .with(schema -> schema.put("minItems", 1))
                .required()),
        new ZenTool(
            CORE,
            "scroll",
            MOVES,
            "Scroll the page or an element.",
            "scrolled",
            InputTools::scroll,
            Param.choice("direction", "Which way.", DIRECTIONS).orElse("down"),
            Param.integer("amount", 0, 100_000_000, "Pixels.").orElse(300),
            Tools.selector("What to scroll.")),
        new ZenTool(
            EXTRA,
            "find",
            ACTS,
            "Find an element by what a person sees, and act on it. It CLICKS unless action says otherwise; text only reads.",
            "text, or clicked, filled, checked or hovered",
            InputTools::find,
            Param.choice(
                    "locator",
                    "What value is. For first, last and nth it is CSS.",
                    "role",
                    "text",
                    "label",
                    "placeholder",
                    "alt",
                    "title",
                    "testid",
                    "first",
                    "last",
                    "nth")
                .required(),
            Param.text("value", "What to look for.").required(),
            Param.choice("action", "What to do.", "click", "fill", "check", "hover", "text")
                .orElse("click"),
            Param.text("text", "For fill."),
            Param.integer("index", -1_000_000, 1_000_000, "For nth: from 0, or back from -1."),
            Param.text("name", "For role: the accessible name."),
            Param.flag("exact", false, "Whole texts, in their letter case.")),
        new ZenTool(
            EXTRA,
            "hover",
            MOVES,
            "Move the pointer onto an element. A synthetic pointer may not trigger CSS :hover.",
            "hovered",
            job -> act(job, "hover", "hovered"),
            SELECTOR),
        new ZenTool(
            EXTRA,
            "tap",
            ACTS,
            "Tap an element with synthetic touch. Check its effect.",
            "tapped, synthetic",
            job -> act(job, "touch", "tapped").put("synthetic", true),
            SELECTOR),
        new ZenTool(
            EXTRA,
            "scroll_into_view",
            MOVES,
            "Bring an element into view.",
            "scrolled",
            job -> act(job, "scroll", "scrolled"),
            SELECTOR),
        new ZenTool(
            EXTRA,
            "swipe",
            ACTS,
            "Swipe from the middle of the view with synthetic touch.",
            "swiped, amount, synthetic",
            InputTools::swipe,
            Param.choice("direction", "The way that the finger moves.", DIRECTIONS).required(),
            Param.integer("amount", 0, 100_000, "Pixels.").orElse(300)));
  }

  private static ObjectNode act(Job job, String action, String done) {
    job.run(action, job.onSelector());
    return Json.object().put(done, job.text("selector"));
  }

  private static ObjectNode click(Job job) {
    if (!job.is("newTab")) {
      return act(job, "click", "clicked");
    }
    JsonNode link = job.inspect(job.onSelector()).path("link");
    if (link.isMissingNode()) {
      throw new Fault(
          Code.ELEMENT_ERROR,
          Texts.quote(job.text("selector")) + " is not a link. Click it without newTab.");
    }
    return job.binding().describe(job.call(), TabTools.open(job, Addresses.of(link.asString())));
  }

  private static ObjectNode fill(Job job, ObjectNode on, String selector) {
    requireField(job, on, selector, "text|suggesting|picked|stepped", "takes no text");
    job.run("fill", on.put("value", job.text("text")).put("literal", true));
    return Json.object().put("filled", selector);
  }

  private static ObjectNode type(Job job) {
    requireField(
        job, job.onSelector(), job.text("selector"), "text|suggesting", "takes no typed text");
    if (job.is("clear")) {
      job.run("fill", job.onSelector().put("value", ""));
    }
    if (!job.text("text").isEmpty()) {
      job.run(
          "type",
          job.onSelector().put("text", job.text("text")).set("delay_ms", job.argument("delayMs")));
    }
    return Json.object().put("typed", job.text("selector"));
  }

  private static ObjectNode press(Job job) {
    Fault.where(ErrorCode.INVALID_ARGUMENT, Code.INVALID_KEY, () -> Chord.parse(job.text("key")));
    job.run("press", Json.object().put("key", job.text("key")));
    return Json.object().put("pressed", job.text("key")).put("synthetic", job.isSynthetic());
  }

  private static ObjectNode tick(Job job, ObjectNode on, String selector, boolean wanted) {
    requireField(job, on, selector, "check", "is no checkbox, radio button or switch");
    job.run("fill", on.put("value", wanted));
    return Json.object().put(wanted ? "checked" : "unchecked", selector);
  }

  private static ObjectNode select(Job job) {
    requireField(
        job, job.onSelector(), job.text("selector"), "select|choice", "is no list to choose from");
    ObjectNode on = job.onSelector();
    job.run("fill", on.deepCopy().set("value", job.argument("values")));
    JsonNode selected = job.peek(on).map(facts -> facts.path("selected")).orElse(null);
    // A list that the page draws has no values, and a choice may have led away from the page.
    return Json.object()
        .set(
            "selected", selected != null && selected.isArray() ? selected : job.argument("values"));
  }

  private static ObjectNode scroll(Job job) {
    if (job.argument("amount").asInt() > 0) {
      job.run(
          "scroll",
          job.onSelectorOrFrame()
              .put("direction", job.text("direction"))
              .set("amount", job.argument("amount")));
    }
    return Json.object().put("scrolled", true);
  }

  private static ObjectNode swipe(Job job) {
    job.run(
        "touch",
        Json.object()
            .put("direction", job.text("direction"))
            .set("amount", job.argument("amount")));
    return Json.object()
        .put("swiped", job.text("direction"))
        .set("amount", job.argument("amount"))
        .put("synthetic", true);
  }

  private static ObjectNode find(Job job) {
    String value = job.text("value");
    if (value.isBlank()
        || (job.text("locator").equals("nth") && !job.has("index"))
        || (job.text("action").equals("fill") && !job.has("text"))) {
      throw Fault.invalid("find needs a value, an index for nth, and a text for fill.");
    }
    ObjectNode tests =
        switch (job.text("locator")) {
          case "first" -> Job.tests(value).put("index", 0);
          case "last" -> Job.tests(value).put("index", -1);
          case "nth" -> Job.tests(value).put("index", job.argument("index").asInt());
          default ->
              Json.object()
                  .put(job.text("locator"), value)
                  .put("exact", job.is("exact"))
                  .put("shown", true)
                  .put("index", 0);
        };
    if (job.has("name")) {
      tests.put("name", job.text("name"));
    }
    ObjectNode on = Json.object().put("target", Where.target(tests));
    return switch (job.text("action")) {
      case "text" -> QueryTools.text(job, on);
      case "fill" -> fill(job, on, value);
      case "check" -> tick(job, on, value, true);
      default -> {
        job.run(job.text("action"), on);
        yield Json.object().put(job.text("action") + "ed", value);
      }
    };
  }

  /** The engine's fill takes any field, and would write "true" into a text box. */
  private static void requireField(
      Job job, ObjectNode on, String selector, String kinds, String otherwise) {
    if (!job.inspect(on).path("field").asString("").matches(kinds)) {
      throw new Fault(
          Code.ELEMENT_ERROR,
          Texts.quote(selector) + " " + otherwise + ". Take a snapshot to see what it is.");
    }
  }
}
