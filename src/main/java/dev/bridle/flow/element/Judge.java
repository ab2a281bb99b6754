package dev.bridle.flow.element;

import java.util.List;
import java.util.function.Predicate;

/**
 * Decides which candidate is the recorded element. Every candidate has its role and is in its row
 * or card. An id or a position never decides: both are given anew, and to other things.
 */
record Judge(Known known) {
  /**
   * The candidates that fit equally well.
   *
   * @param settled false if they only resemble it, so that the element itself may be yet to come
   */
  record Ruling(List<Candidate> fitting, boolean settled) {}

  Ruling rule(List<Candidate> candidates) {
    if (known.is("content") || (known.is("plain") && known.text("name").isEmpty())) {
      return ofUnnamed(candidates);
    }
    boolean byHeading = known.among() > 0 && !known.text("heading").isEmpty();
    boolean hadTwins = known.among() > 0 && !byHeading;
    List<Candidate> placed =
        where(
            where(
                candidates, each -> !known.is("by_heading") || each.isUnder(known.text("heading"))),
            each ->
                hasTestId(each)
                    || (isInPlace(each)
                        && (!byHeading
                            || hasMark(each)
                            || each.lists("headings", known.text("heading")))));
    List<Candidate> namesakes =
        where(placed, each -> each.name().equalsIgnoreCase(known.text("name")));
    if (!namesakes.isEmpty()) {
      return new Ruling(hadTwins ? amongTwins(namesakes) : narrowed(namesakes), true);
    }
    return new Ruling(
        known.is("exact") || hadTwins ? List.of() : narrowed(where(placed, this::isReworded)),
        false);
  }

  /** Whether the step's first locator leads to it. */
  boolean isAsRecorded(Candidate candidate) {
    return candidate.is("first") || candidate.answersTo(known.first());
  }

  /** What is known only by its marks or its caption. */
  private Ruling ofUnnamed(List<Candidate> candidates) {
    List<Candidate> captioned =
        where(
            candidates,
            each ->
                !known.text("caption").isEmpty()
                    && each.text("caption").equalsIgnoreCase(known.text("caption")));
    List<Candidate> first = where(candidates, each -> isAsRecorded(each) && !isIdOfAnother(each));
    if (!first.isEmpty() && !Known.isPosition(known.first())) {
      return new Ruling(first, true);
    }
    List<Candidate> unmoved =
        where(
            first,
            each ->
                each.text("role").equals(known.text("role"))
                    && (known.text("caption").isEmpty() || captioned.contains(each)));
    if (!unmoved.isEmpty()) {
      return new Ruling(unmoved, true);
    }
    return new Ruling(
        narrowed(where(candidates, each -> captioned.contains(each) || hasMark(each))), false);
  }

  /** Its caption says that the id has been given to another value. */
  private boolean isIdOfAnother(Candidate candidate) {
    return known.first().matches("(?s)(css=)?#.*")
        && !known.text("caption").isEmpty()
        && !candidate.text("caption").isEmpty()
        && Wording.compare(known.text("caption"), candidate.text("caption"))
            != Wording.Likeness.CLOSE;
  }

  private boolean isReworded(Candidate candidate) {
    if (known.is("nameless") && candidate.is("nameless")) {
      return Wording.compare(known.text("name"), candidate.name()) != Wording.Likeness.CONTRARY
          || isHintOnly(candidate);
    }
    if (known.list("unlike").contains(candidate.name())) {
      return false;
    }
    return switch (Wording.compare(known.text("name"), candidate.name())) {
      case CLOSE -> true;
      case LOOSE -> hasMark(candidate);
      case UNRELATED -> hasTestId(candidate);
      case CONTRARY -> false;
    };
  }

  /** A hint made from generated class names differs by its digits, and means nothing. */
  private static boolean isHintOnly(Candidate candidate) {
    return candidate.name().matches(".*\\d.*");
  }

  /**
   * With twins at the recording, only a mark tells it; or its position, while nothing has changed.
   */
  private List<Candidate> amongTwins(List<Candidate> twins) {
    List<Candidate> marked = where(twins, this::hasMark);
    List<Candidate> first =
        twins.size() == known.among()
            ? where(twins, each -> each.answersTo(known.first()))
            : List.of();
    List<Candidate> chosen = marked.isEmpty() ? first : marked;
    return chosen.isEmpty() && twins.size() > 1 ? twins : chosen;
  }

  private List<Candidate> narrowed(List<Candidate> fitting) {
    List<Candidate> left = fitting;
    for (Predicate<Candidate> test :
        List.<Predicate<Candidate>>of(
            this::hasMark,
            each -> each.lists("headings", known.text("heading")),
            each -> each.text("region").equals(known.text("region")))) {
      List<Candidate> passing = where(left, test);
      left = passing.isEmpty() ? left : passing;
    }
    return left;
  }

  /** A namesake in the footer, in a dialog or under another heading is something else. */
  private boolean isInPlace(Candidate candidate) {
    return !candidate.is("displaced")
        && partOf(candidate.text("region")).equals(partOf(known.text("region")));
  }

  private static String partOf(String region) {
    return switch (region) {
      case "dialog" -> region;
      case "", "frame" -> "content";
      default -> "surroundings";
    };
  }

  private boolean hasTestId(Candidate candidate) {
    return known.first().startsWith("testid=") && candidate.lists("marks", known.first());
  }

  /** A test id, a field's name or placeholder, or a link's address. */
  private boolean hasMark(Candidate candidate) {
    return known.list("locators").stream()
        .anyMatch(locator -> !locator.startsWith("css=#") && candidate.lists("marks", locator));
  }

  private static List<Candidate> where(List<Candidate> candidates, Predicate<Candidate> test) {
    return candidates.stream().filter(test).toList();
  }
}
