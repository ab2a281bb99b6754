package dev.bridle.flow.play;

import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.FlowStep;
import dev.bridle.flow.Performer;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.element.Known;
import dev.bridle.flow.element.Recogniser;
import dev.bridle.flow.history.Generaliser;
import dev.bridle.flow.history.Locating;
import dev.bridle.page.Element;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.page.Traces;
import dev.bridle.text.Concealed;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.NullNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a flow's steps as actions of the engine, each through the whole chain. */
final class Steps implements Performer {
  /** The key of an outcome's details that holds a healed step, written anew. */
  static final String MENDED = "mended";

  private static final Duration CONDITION_TIME = Duration.ofMillis(400);
  private static final Duration OPTIONAL_TIME = Duration.ofSeconds(2);

  private final Call call;
  private final Playback playback;
  private final Generaliser values;
  private final Consumer<RunReport.Step> listener;

  /** In the order in which the run came to them, which is how its steps name them. */
  private final List<String> tabs = new ArrayList<>();

  private int logMark;

  Steps(Call call, Playback playback, ObjectNode params, Consumer<RunReport.Step> listener) {
    this.call = call;
    this.playback = playback;
    this.values = new Generaliser(params);
    this.listener = listener;
  }

  @Override
  public boolean applies(FlowStep step) {
    JsonNode json = step.json();
    return (!json.has("if") || holds(json.path("if")))
        && (!json.has("unless") || !holds(json.path("unless")));
  }

  @Override
  public Outcome perform(FlowStep step) {
    if (step.tool().equals("flow")) {
      return playback.nested(step.args());
    }
    ObjectNode arguments = step.args().deepCopy();
    int place =
        arguments.path("tab").asString("").matches("t\\d{1,4}")
            ? Integer.parseInt(arguments.path("tab").asString().substring(1))
            : 0;
    if (step.tool().equals("tabs") && place >= 1 && place <= tabs.size()) {
      arguments.put("tab", tabs.get(place - 1));
    }
    Duration time = call.bind(step.tool(), arguments).timeout();
    // What may be absent is not awaited for long.
    Call within =
        step.isOptional() && !arguments.has("timeout_ms")
            ? call.until(call.deadline().patientFor(OPTIONAL_TIME))
            : call;
    ObjectNode details = Json.object();
    Reply<?> reply = act(step, arguments, within, call.deadline().atMost(time), details);
    new Checks(step.json().path("then"), reply).await(call.until(call.deadline().atMost(time)));
    current()
        .ifPresent(tab -> {
          details.put("url", tab.url());
          if (!tabs.contains(tab.id())) {
            tabs.add(tab.id());
          }
        });
    ObjectNode fields = Shape.write(reply.result());
    if (fields.has("file")) {
      details.set("file", fields.path("file"));
    }
    // Masked here, or a later step could carry a secret that the page shows to another site.
    return new Outcome(
        Concealed.maskData(valueOf(step.tool(), fields)), summaryOf(step.tool(), reply), details);
  }

  @Override
  public void ended(RunReport.Step step) {
    listener.accept(step);
  }

  private Reply<?> act(
      FlowStep step, ObjectNode arguments, Call within, Deadline search, ObjectNode details) {
    while (true) {
      boolean recognised = false;
      try {
        for (String argument : List.of("target", "to")) {
          Optional<Known> known = Known.of(step, argument);
          if (known.isPresent()) {
            recognised = true;
            Deadline deadline =
                within.deadline().atMost(Duration.ofMillis(search.remainingMillis()));
            arguments.put(
                argument, "@" + recognise(step, argument, known.get(), deadline, details).ref());
          }
        }
        logMark = current().map(tab -> tab.logs().mark()).orElse(0);
        return within.run(step.tool(), arguments);
      } catch (Failure e) {
        // The page drew it anew between the finding and the input, of which it has had none.
        if (!recognised || e.code() != ErrorCode.STALE_REF || search.isOver()) {
          throw e;
        }
      }
    }
  }

  private Element recognise(
      FlowStep step, String argument, Known known, Deadline deadline, ObjectNode details) {
    Recogniser.Found found =
        new Recogniser(call.until(deadline).tab(null), known, logMark).find(deadline);
    if (found.healedTo() != null) {
      details
          .putObject("healed")
          .put("from", step.args().path(argument).asString())
          .put("to", found.healedTo());
      JsonNode trace =
          Concealed.maskData(
              Traces.of(found.element(), step.tool().equals("read"), call.deadline()));
      Locating.write(details.withObjectProperty(MENDED), argument, trace, values);
    }
    return found.element();
  }

  /** An object is asked of the page, as {@code expect} would. Anything else is a value. */
  private boolean holds(JsonNode condition) {
    if (!(condition instanceof ObjectNode arguments)) {
      return !Json.text(condition).matches("(?i)\"?(|null|false|no|0)\"?|\\[]");
    }
    try {
      (arguments.has("timeout_ms") ? call : call.until(call.deadline().patientFor(CONDITION_TIME)))
          .run("expect", arguments);
      return true;
    } catch (Failure e) {
      if (e.code() != ErrorCode.EXPECTATION_FAILED) {
        throw e;
      }
      return false;
    }
  }

  private Optional<Tab> current() {
    return call.browser().openTabs().flatMap(Tabs::current);
  }

  private static JsonNode valueOf(String tool, ObjectNode fields) {
    List<String> keys =
        switch (tool) {
          case "read" -> List.of("items", "content");
          case "evaluate" -> List.of("result");
          default -> List.of();
        };
    return keys.isEmpty()
        ? fields
        : keys.stream()
            .filter(fields::has)
            .map(fields::path)
            .findFirst()
            .orElse(NullNode.getInstance());
  }

  /** Only a reply's first line, which never holds what was typed. */
  private static String summaryOf(String tool, Reply<?> reply) {
    String first = reply.head().lines().findFirst().orElse("");
    return switch (tool) {
      case "evaluate" -> "Ran the script.";
      case "navigate" -> "Opened the page.";
      default ->
          first.isEmpty() || tool.equals("read") ? "Done." : first.replaceAll("(?<=\") @\\d+", "");
    };
  }
}
