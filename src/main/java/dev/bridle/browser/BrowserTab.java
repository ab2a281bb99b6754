package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One tab. A method that needs the page throws {@link DialogOpen} if a dialog is open, or opens
 * while it waits, and fails with {@code BROWSER_LOST} once the tab has crashed or closed.
 */
public interface BrowserTab {
  /** The browser's own name for the tab, which is the same on every connection. */
  String id();

  BrowserFrame top();

  /** Starts loading, and returns once the server has answered. Events tell the rest. */
  void navigate(String url, Deadline deadline);

  /** Starts going back (negative) or forward. False if the history has no such entry. */
  boolean traverse(int steps, Deadline deadline);

  /** Starts reloading. */
  void reload(Deadline deadline);

  /** Abandons a navigation that has not yet replaced the page. */
  void stopLoading();

  /** Tries to end a script that does not return. A driver that cannot does nothing. */
  void stopScript();

  /** Trusted input. Returns once the page has handled every step. */
  void input(List<InputStep> steps, Deadline deadline);

  /**
   * Evaluates an expression in the top document's own realm, whatever its CSP, and awaits it.
   *
   * @return its value, which must be plain data
   * @throws ScriptThrew if it does not compile, or throws
   * @throws DocumentGone if the page navigates first
   */
  JsonNode evaluate(String expression, Deadline deadline);

  /** A picture of the area, or of the viewport if there is none. */
  byte[] screenshot(@Nullable Area area, double scale, ImageFormat format, Deadline deadline);

  /**
   * Has the browser send a JPEG of the viewport now and whenever it changes, to the one receiver,
   * which must not block. Null ends that. False if this browser must be asked for each picture.
   */
  default boolean sendPictures(@Nullable Consumer<byte[]> receiver) {
    return false;
  }

  byte[] pdf(Paper paper, Deadline deadline);

  void answerDialog(boolean accept, @Nullable String text, Deadline deadline);

  /** The body of a finished request, if the browser still has it. */
  Optional<byte[]> responseBody(String request, Deadline deadline);

  /** Shows this tab in its window, unless that would take it from a person who is using it. */
  void activate();

  /** Brings this tab to the front, because the caller has asked for just that. */
  default void show(Deadline deadline) {
    activate();
  }

  /** Its size as last known, where that is a person's window's and not the options'. */
  default Optional<Size> ownViewport() {
    return Optional.empty();
  }

  /** Whether a person opened it. {@link #close} then only lets go of it. */
  default boolean isPersons() {
    return false;
  }

  /** Gives this tab a window of its own, in a browser whose windows a person arranges. */
  default void moveToOwnWindow(Deadline deadline) {}

  /** Closes the tab without waiting and without asking the page. */
  void close();

  /** How a screenshot is encoded. */
  enum ImageFormat {
    PNG,
    JPEG
  }

  /** A sheet, in inches, and how to print on it. */
  record Paper(double width, double height, boolean landscape, boolean background) {}
}
