package dev.bridle.action;

import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Element;
import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.page.read.Line;
import dev.bridle.page.read.Outline;
import dev.bridle.page.read.Snapshot;
import dev.bridle.page.settle.Aftermath;
import dev.bridle.page.settle.Aftermath.Change;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Words what came of an action. */
public final class Report {
  private static final int MOST_FAULTS = 3;
  private static final int MOST_GONE = 8;
  private static final int LONGEST_GONE = 80;
  private static final int LONGEST_BUSY = 150;

  private final Aftermath aftermath;
  private final int budget;
  private final List<String> head = new ArrayList<>();
  private final Prose body = new Prose();
  private Set<Element> told = Set.of();
  private boolean expectsChange = true;

  public Report(Aftermath aftermath, Call call) {
    this.aftermath = aftermath;
    this.budget = call.budget();
    Optional.ofNullable(call.oversight().footprint())
        .ifPresent(footprint -> footprint.note(aftermath));
  }

  /** For an action whose own words are news enough, so that "nothing changed" would mislead. */
  public Report quietIfUnchanged() {
    expectsChange = false;
    return this;
  }

  /** Leaves out the lines of fields that merely have the value that they were just given. */
  public Report without(Set<Element> fields) {
    told = fields;
    return quietIfUnchanged();
  }

  /** The reply, which starts by saying what was done. */
  public Reply<Effects> after(String done) {
    head.add(done);
    Tab tab = aftermath.tab();
    if (tab == null) {
      return Reply.of(new Effects(null, null, null, null, false, true, null, null), done);
    }
    var dialog = tab.dialog();
    dialog.ifPresent(
        open -> head.add(DialogOpen.describe(open) + " Answer it with the dialog tool."));
    if (tab.hasChooser()) {
      head.add("A file chooser opened. Use upload on the same target.");
    }
    describeFaults();
    tab.noteTold(aftermath.errors());
    String busy = Foreign.phrase(Texts.shorten(aftermath.busy(), LONGEST_BUSY));
    if (!busy.isEmpty()) {
      head.add("Still busy: the page is " + busy + ".");
    }
    String title = describeView(tab);
    boolean newPage = aftermath.view() instanceof Aftermath.NewPage;
    var effects =
        new Effects(
            tab.id(),
            tab.url(),
            title,
            aftermath.status() > 0 ? aftermath.status() : null,
            newPage,
            newPage
                || (aftermath.view() instanceof Aftermath.Changes changes
                    && !changes.lines().isEmpty()),
            busy.isEmpty() ? null : busy,
            dialog.map(open -> new Effects.Dialog(open.type(), open.message())).orElse(null));
    return new Reply<>(
        effects,
        String.join("\n", head).strip(),
        body,
        newPage ? Reply.Body.NEW_PAGE : Reply.Body.CHANGES,
        null);
  }

  private void describeFaults() {
    List<String> errors =
        aftermath.errors().stream()
            .map(error -> "Page error: " + Texts.quote(error.text()))
            .distinct()
            .toList();
    List<String> requests =
        aftermath.failedRequests().stream().map(Report::describe).distinct().toList();
    for (List<String> faults : List.of(errors, requests)) {
      head.addAll(faults.subList(0, Math.min(faults.size(), MOST_FAULTS)));
      if (faults.size() > MOST_FAULTS) {
        head.add("(" + (faults.size() - MOST_FAULTS) + " more in logs.)");
      }
    }
  }

  private static String describe(Logs.Request request) {
    return "Request failed: %s %s %s"
        .formatted(
            request.sent().method(), Texts.shorten(request.sent().url(), 120), request.outcome());
  }

  /** Gives the page's title, if it could be seen. */
  private @Nullable String describeView(Tab tab) {
    if (aftermath.loadError() != null) {
      head.add("Loading " + Snapshot.shown(tab.url()) + " " + aftermath.loadError() + ".");
      return null;
    }
    return switch (aftermath.view()) {
      case Aftermath.Unseen() -> null;
      case Aftermath.NewPage(Snapshot snapshot) -> {
        body.line(
            snapshot.heading()
                + (aftermath.status() >= 400 ? " (HTTP " + aftermath.status() + ")" : ""));
        body.append(Outline.of(snapshot, false, budget));
        yield snapshot.title();
      }
      case Aftermath.Changes changes -> {
        describeChanges(changes, tab);
        yield changes.title();
      }
    };
  }

  private void describeChanges(Aftermath.Changes changes, Tab tab) {
    if (changes.moved() || changes.retitled()) {
      head.add(Snapshot.heading(changes.title(), tab.url()));
    }
    changes.brief().forEach(text -> body.line("Shown briefly: " + Texts.quote(text)));
    if (changes.blocked() != null) {
      body.line(
          changes.blocked()
              ? "The page is now covered by this:"
              : "The page is no longer covered.");
    }
    describeLines(changes.lines().stream().filter(change -> !isTold(change)).toList());
    if (expectsChange && head.size() == 1 && body.toString().isEmpty()) {
      String nothing =
          changes.scrolled()
              ? "The page scrolled; no text or control changed."
              : changes.mutated()
                  ? "No text or control changed, only markup or styling."
                  : "Nothing changed.";
      body.line(
          changes.laterMs() > 0
              ? nothing + " The page set a timer for " + changes.laterMs() + " ms."
              : nothing);
    }
  }

  private boolean isTold(Change change) {
    Line line = change.line();
    return change.sign() == '~'
        && line.element() != null
        && told.contains(line.element())
        && !line.state().contains("invalid");
  }

  private void describeLines(List<Change> changes) {
    int gone = 0;
    String context = "";
    for (Change change : changes) {
      Line line = change.line();
      String marks = line.lead().replace("- ", "").stripLeading();
      if (change.sign() == ' ') {
        context = "  " + line.bare();
      } else if (change.sign() != '-') {
        body.line(context).line(change.sign() + " " + marks + line.bare());
        context = "";
      } else if (++gone <= MOST_GONE) {
        // Without its ref, which is of no more use.
        body.line("- " + marks + Texts.shorten(line.head(), LONGEST_GONE));
      }
    }
    if (gone > MOST_GONE) {
      body.line("- and " + (gone - MOST_GONE) + " more lines");
    }
  }
}
