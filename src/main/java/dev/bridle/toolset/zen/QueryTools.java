package dev.bridle.toolset.zen;

import static dev.bridle.toolset.zen.Profile.CORE;
import static dev.bridle.toolset.zen.Profile.EXTRA;
import static dev.bridle.toolset.zen.ZenTool.Kind.READS;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Where;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Questions about one element, and waits. */
final class QueryTools {
  private static final Param SELECTOR = Tools.selector("The element.").required();
  private static final Param WAIT =
      Param.integer("waitTimeoutMs", 0, Job.LONGEST_MILLIS, "The longest to wait.").orElse(25_000);
  private static final Pattern REGEX = Pattern.compile("(?s)/(.+)/([dgimsuy]*)");

  private QueryTools() {}

  static List<ZenTool> all() {
    return List.of(
        new ZenTool(
            CORE,
            "get_text",
            READS,
            "An element's text.",
            "text",
            job -> text(job, job.onSelector()),
            SELECTOR),
        new ZenTool(
            CORE,
            "wait_ms",
            READS,
            "Let time pass. Prefer a wait that ends as soon as it can.",
            "waited",
            QueryTools::pause,
            Param.integer("ms", 0, Job.LONGEST_MILLIS, "How long.").required()),
        new ZenTool(
            CORE,
            "wait_for_selector",
            READS,
            "Wait until a match is visible.",
            "waited",
            QueryTools::awaitSelector,
            SELECTOR,
            WAIT),
        new ZenTool(
            CORE,
            "wait_for_text",
            READS,
            "Wait until the page shows a text.",
            "waited",
            QueryTools::awaitText,
            Param.text("text", "Case and spacing do not matter.").required(),
            WAIT),
        new ZenTool(
            CORE,
            "wait_for_load",
            READS,
            "Wait until the page has loaded.",
            "waited",
            QueryTools::awaitLoad,
            Param.choice(
                    "state",
                    "networkidle is unsupported.",
                    "load",
                    "domcontentloaded",
                    "networkidle")
                .required(),
            WAIT),
        new ZenTool(
            EXTRA,
            "wait_for_url",
            READS,
            "Wait until the tab's address fits.",
            "url, waited",
            QueryTools::awaitUrl,
            Param.text("url", "A part of it, a glob with *, or a /regex/.").required(),
            WAIT),
        new ZenTool(
            EXTRA,
            "get_value",
            READS,
            "A field's value. A password is masked.",
            "value",
            QueryTools::value,
            SELECTOR),
        new ZenTool(
            EXTRA,
            "get_attr",
            READS,
            "An element's attribute; null if it has none.",
            "value",
            QueryTools::attribute,
            SELECTOR,
            Param.text("name", "The attribute.").required()),
        new ZenTool(
            EXTRA,
            "is_visible",
            READS,
            "Whether an element is there, and can be seen.",
            "visible",
            QueryTools::visible,
            SELECTOR),
        new ZenTool(
            EXTRA,
            "is_enabled",
            READS,
            "Whether an element is enabled.",
            "enabled",
            job -> fact(job, "enabled"),
            SELECTOR),
        new ZenTool(
            EXTRA,
            "is_checked",
            READS,
            "Whether an element is checked.",
            "checked",
            job -> fact(job, "checked"),
            SELECTOR));
  }

  static ObjectNode text(Job job, ObjectNode on) {
    return Json.object().set("text", job.run("collect", on).at("/values/0"));
  }

  private static ObjectNode value(Job job) {
    JsonNode facts = job.inspect(job.onSelector());
    boolean own = facts.path("tag").asString().matches("input|select|textarea");
    return Json.object()
        .set(
            "value",
            own
                ? job.run("collect", job.onSelector().put("attribute", "value")).at("/values/0")
                : Fault.where(
                        ErrorCode.INVALID_ARGUMENT,
                        Code.ELEMENT_ERROR,
                        () -> job.run("read", job.onSelector().put("format", "value")))
                    .path("content"));
  }

  private static ObjectNode attribute(Job job) {
    if (job.text("name").isBlank()) {
      throw Fault.invalid("name must not be blank.");
    }
    return Json.object()
        .set(
            "value",
            job.run("read", job.onSelector().put("attribute", job.text("name"))).path("content"));
  }

  private static ObjectNode visible(Job job) {
    try {
      return Json.object()
          .set(
              "visible",
              job.run("inspect", job.onSelector(), Duration.ZERO).at("/element/visible"));
    } catch (Failure e) {
      if (e.code() != ErrorCode.NOT_FOUND) {
        throw e;
      }
      return Json.object().put("visible", false);
    }
  }

  private static ObjectNode fact(Job job, String name) {
    return Json.object().set(name, job.inspect(job.onSelector()).path(name));
  }

  private static ObjectNode pause(Job job) {
    Job.step(job.call(), "pause", Json.object().set("ms", job.argument("ms")));
    return Json.object().set("waited", job.argument("ms"));
  }

  private static ObjectNode awaitSelector(Job job) {
    String selector = job.text("selector");
    String target =
        job.ref(selector).orElseGet(() -> Where.target(Job.tests(selector).put("shown", true)));
    return await(job, "expect", Json.object().put("target", target), "selector");
  }

  private static ObjectNode awaitText(Job job) {
    if (job.text("text").isBlank()) {
      throw Fault.invalid("text must not be blank.");
    }
    return await(job, "expect", job.onSelectorOrFrame().put("text", job.text("text")), "text");
  }

  private static ObjectNode awaitLoad(Job job) {
    if (job.text("state").equals("networkidle")) {
      throw new Fault(
          Code.UNSUPPORTED_CAPABILITY,
          "networkidle cannot be told in a browser that is attached. Wait for a selector or a text.");
    }
    return await(
        job,
        "await",
        Json.object().put("state", job.text("state").equals("load") ? "loaded" : "parsed"),
        "state");
  }

  private static ObjectNode awaitUrl(Job job) {
    String wanted = job.text("url");
    Matcher regex = REGEX.matcher(wanted);
    String pattern;
    if (regex.matches()) {
      String flags = regex.group(2).replaceAll("[^ims]", "");
      pattern = (flags.isEmpty() ? "" : "(?" + flags + ")") + regex.group(1);
    } else {
      pattern =
          Stream.of(wanted.split("\\*+", -1)).map(Pattern::quote).collect(Collectors.joining(".*"))
              + (wanted.contains("*") ? "$" : "");
    }
    ObjectNode waited = await(job, "await", Json.object().put("pattern", pattern), "url");
    return Json.object().put("url", job.tab().url()).setAll(waited);
  }

  /** {@code waited} echoes the argument of this name. */
  private static ObjectNode await(Job job, String action, ObjectNode arguments, String name) {
    job.run(action, arguments, job.millis("waitTimeoutMs"));
    return Json.object().put("waited", job.text(name));
  }
}
