package dev.bridle.toolset.authoring.workflow;

import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.toolset.Advice;
import dev.bridle.toolset.Dialogs;
import dev.bridle.workspace.Visit;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One browser, as a workflow knows it: a single tab, and no dialogs. A workflow has no step for
 * either, so this answers dialogs, and comes back from the tabs that a page opens.
 */
public final class Browsing implements AutoCloseable {
  private static final Duration TIME_TO_LOOK = Duration.ofSeconds(30);
  private static final Duration TIME_TO_OPEN = Duration.ofMinutes(2);
  private static final Set<String> REPEATABLE =
      Set.of("collect", "compare", "controls", "screenshot", "pdf");

  /** The engine's advice, which names tools and arguments that are not here. */
  private static final Advice ADVICE =
      new Advice(
          Map.of(
              "Take a snapshot", "Observe the page",
              "timeout_ms", "timeout",
              ", or use a ref, label= or text=", "",
              " Answer it with the dialog tool.", "",
              "Use fill or press.", "Give a selector of a field.",
              "use fill for", "set clearFirst for"));

  private static final Pattern REF = Pattern.compile("(?m)(?<=[\"\\w]) @\\d+(?=[ .,]|$)");

  /** On whose behalf actions run. */
  public record Asker(Cancellation cancellation, Consent consent, boolean confirmed) {}

  private record Place(String tab, String url, String dialog, List<String> tabs) {}

  private final Engine engine;
  private final Caller caller;
  private String home = "";

  Browsing(Engine engine, Caller caller) {
    this.engine = engine;
    this.caller = caller;
  }

  /** The tab's address, with nothing masked. */
  public String url() {
    return place().url();
  }

  /** Starts the browser, on a clock of its own. Gives what there is to say of that. */
  public List<String> open(Asker asker) {
    ObjectNode fields =
        call(
                "session",
                Json.object().put("action", "open").put("timeout_ms", TIME_TO_OPEN.toMillis()),
                asker)
            .fields();
    return fields.path("notes").valueStream().map(JsonNode::asString).toList();
  }

  /** Runs one action, and gives its fields. Dialogs that ask something are dismissed. */
  public ObjectNode run(String action, ObjectNode arguments, Asker asker) {
    return run(action, arguments, asker, false, _ -> {});
  }

  /** {@code answered} hears of each dialog. */
  ObjectNode run(
      String action,
      ObjectNode arguments,
      Asker asker,
      boolean accepts,
      Consumer<String> answered) {
    tidy(asker, false, answered);
    ObjectNode fields;
    try {
      fields = call(action, arguments, asker).fields();
    } catch (Failure e) {
      if (e.code() != ErrorCode.DIALOG_OPEN || !REPEATABLE.contains(action)) {
        throw e;
      }
      tidy(asker, false, answered);
      fields = call(action, arguments, asker).fields();
    }
    tidy(asker, accepts, answered);
    return fields;
  }

  @Override
  public void close() {
    engine.close();
  }

  private void tidy(Asker asker, boolean accepts, Consumer<String> answered) {
    Place place = place();
    for (int count = 0; count < Dialogs.MOST && !place.dialog().isEmpty(); count++) {
      boolean yes = accepts || Dialogs.isAccepted(place.dialog());
      call("dialog", Dialogs.answer(yes), asker);
      answered.accept(place.dialog() + (yes ? " accepted" : " dismissed"));
      place = place();
    }
    if (!place.tabs().contains(home)) {
      home = place.tab();
    } else if (!place.tab().equals(home)) {
      call("tabs", Json.object().put("action", "switch").put("tab", home), asker);
    }
  }

  private Engine.Answer call(String action, ObjectNode arguments, Asker asker) {
    try {
      ObjectNode all = arguments.deepCopy().put("confirmed", asker.confirmed());
      return engine
          .accept(
              new Engine.Request(
                  action,
                  all,
                  caller,
                  asker.cancellation(),
                  Progress.IGNORED,
                  asker.consent(),
                  System.nanoTime()))
          .get();
    } catch (Failure e) {
      String message = REF.matcher(ADVICE.reword(e.message())).replaceAll("");
      throw new Failure(e.code(), message, "", e);
    }
  }

  /** Not from an action's fields, in which a variable's value may mask the host. */
  private Place place() {
    Visit visit = engine.workspaces().visit(caller, caller.defaultWorkspace());
    return visit.run(
        Deadline.in(TIME_TO_LOOK),
        _ -> {
          Optional<Tabs> tabs = visit.workspace().browser().openTabs();
          Optional<Tab> tab = tabs.flatMap(Tabs::current);
          return new Place(
              tab.map(Tab::id).orElse(""),
              tab.map(Tab::url).orElse("about:blank"),
              tab.flatMap(Tab::dialog).map(open -> open.type()).orElse(""),
              tabs.stream().flatMap(open -> open.all().stream()).map(Tab::id).toList());
        });
  }
}
