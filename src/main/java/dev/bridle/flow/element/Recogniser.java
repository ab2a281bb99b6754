package dev.bridle.flow.element;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Element;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Waits for a recorded element, in any frame of a tab. */
public final class Recogniser {
  /**
   * How long the element itself is awaited before a reworded one is taken, or twins are refused.
   */
  private static final Duration GRACE = Duration.ofMillis(600);

  private static final Duration TIME_TO_REFUSE = Duration.ofMillis(150);
  private static final int LISTED = 8;

  /** {@code healedTo} names the element if the step's first locator did not lead to it. */
  public record Found(Element element, @Nullable String healedTo) {}

  private final Tab tab;
  private final Known known;
  private final Judge judge;
  private final int logMark;

  /** Requests after this mark of the tab's log may still bring the element. */
  public Recogniser(Tab tab, Known known, int logMark) {
    this.tab = tab;
    this.known = known;
    this.judge = new Judge(known);
    this.logMark = logMark;
  }

  /** Fails with {@code NOT_FOUND} or {@code AMBIGUOUS}, and lists what is near. */
  public Found find(Deadline deadline) {
    Deadline patience = deadline.reserving(TIME_TO_REFUSE).patience();
    Deadline grace = patience.atMost(GRACE);
    List<Candidate> candidates;
    Judge.Ruling ruling;
    boolean inTime = true;
    while (true) {
      candidates = candidates(deadline);
      ruling = judge.rule(candidates);
      boolean last = !inTime || (!ruling.fitting().isEmpty() && grace.isOver() && isQuiet());
      if (ruling.fitting().size() == 1 && (ruling.settled() || last)) {
        Candidate it = ruling.fitting().getFirst();
        return new Found(
            it.element(), ruling.settled() && judge.isAsRecorded(it) ? null : it.head());
      }
      if (last) {
        throw refusal(ruling.fitting(), candidates);
      }
      inTime = tab.awaitChange(tab.top(), patience);
    }
  }

  private boolean isQuiet() {
    return tab.loads().destination().isEmpty()
        && tab.logs().requestsSince(logMark).stream()
            .allMatch(request -> request.ended() || request.status() > 0);
  }

  private List<Candidate> candidates(Deadline deadline) {
    ObjectNode question = Json.object().put("plain", known.is("plain") || known.is("content"));
    Stream.of("role", "name", "heading", "caption")
        .forEach(key -> question.put(key, known.text(key)));
    known.list("within").forEach(question.putArray("within")::add);
    ArrayNode locators = question.putArray("locators");
    for (String written : known.list("locators")) {
      if (Target.parse(written) instanceof Target.Locator locator) {
        locators.add(locator.toJson());
      }
    }
    List<Candidate> found = new ArrayList<>();
    tab.top()
        .surveyAll(
            "recognise",
            question,
            deadline,
            (frame, answer) ->
                answer
                    .path("candidates")
                    .forEach(each ->
                        found.add(
                            new Candidate(Element.in(frame, answer, each.path("number")), each))));
    return found;
  }

  private Failure refusal(List<Candidate> twins, List<Candidate> all) {
    if (!twins.isEmpty()) {
      return new Failure(
          ErrorCode.AMBIGUOUS,
          "%d elements could be %s, so none was used.".formatted(twins.size(), known),
          "They are:" + listed(twins));
    }
    List<Candidate> near =
        all.stream()
            .sorted(Comparator.comparing(each -> Wording.compare(known.text("name"), each.name())))
            .toList();
    return new Failure(
        ErrorCode.NOT_FOUND,
        "Nothing on the page is surely " + known + ".",
        near.isEmpty() ? "Take a snapshot to see what is there." : "Nearest:" + listed(near));
  }

  private static String listed(List<Candidate> candidates) {
    return candidates.stream()
        .limit(LISTED)
        .map(each -> "\n" + each.element().named(each.head()))
        .collect(Collectors.joining());
  }
}
