package dev.bridle.page.input;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Element;
import dev.bridle.page.Tab;
import dev.bridle.page.input.Pointer.Stroke;
import dev.bridle.page.settle.Act;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Gives a file to a file input, or to the chooser that a click opens. */
public final class Uploader {
  /** The browser reports a chooser apart from the click that opened it. */
  private static final Duration CHOOSER_TIME = Duration.ofSeconds(1);

  private Uploader() {}

  /** Gives the name of the element. */
  public static String upload(Act act, Element element, Path file) {
    Deadline deadline = act.deadline();
    act.involve(element.frame());
    JsonNode found = element.call("fileInput", deadline);
    String name = element.named(found.path("head").asString());
    TabEvent.Chooser chooser =
        found.has("input")
            ? (files, by) -> element.frame().port().setFiles(found.path("input").asInt(), files, by)
            : openChooser(act, element, name);
    try {
      chooser.choose(List.of(file), deadline);
    } catch (DialogOpen _) {
      // The page's answer to the file, which the reply reports.
    }
    return name;
  }

  private static TabEvent.Chooser openChooser(Act act, Element element, String name) {
    Tab tab = act.tab();
    new Pointer(act).click(element, Stroke.PLAIN);
    if (!tab.hasChooser()) {
      act.settle();
      tab.signal()
          .await(
              () -> tab.hasChooser() || tab.isBlocked(),
              act.deadline().reserving(CHOOSER_TIME).atMost(CHOOSER_TIME));
    }
    tab.requireNoDialog();
    return tab.takeChooser()
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_APPLIED,
                name + " was clicked, but opened no file chooser.",
                "Target the file input, or the button that opens the chooser."));
  }
}
