package dev.bridle.workspace.capture;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.util.List;

/** What a workspace has captured at one moment. Each list has the newest first. */
public record Captured(
    Mode mode, List<Page> pages, List<Row.Message> messages, List<Row.Request> requests) {
  public static final int MOST_PAGES = 5;

  public boolean isOn() {
    return mode != Mode.OFF;
  }

  /** The part that came during the latest so many navigations. */
  public Captured latest(int navigations) {
    List<Page> kept = pages.stream().limit(navigations).toList();
    int first = kept.isEmpty() ? 0 : kept.getLast().nav();
    return new Captured(
        mode,
        kept,
        messages.stream().filter(row -> row.nav() >= first).toList(),
        requests.stream().filter(row -> row.nav() >= first).toList());
  }

  public int count(Page.Count what) {
    return pages.stream().mapToInt(page -> page.count(what)).sum();
  }

  /** Throws {@code NOT_FOUND} if there is none. */
  public Row.Request request(String id) {
    return requests.stream()
        .filter(request -> request.id().equals(id.strip()))
        .findAny()
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "No captured request has the id " + Texts.quote(id) + ".",
                isOn() ? "Use one that starts a row of the network list." : "Capture is off."));
  }
}
