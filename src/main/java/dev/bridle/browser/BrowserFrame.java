package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * A frame, the top one included. One object stands for it through all its documents. Elements are
 * named by the numbers that the page script gave them. Methods throw {@link DocumentGone} if the
 * document goes first, and otherwise fail as those of {@link BrowserTab} do.
 */
public interface BrowserFrame {
  /** Calls a method of the page script in this frame's isolated world, and awaits its result. */
  JsonNode call(String method, JsonNode arguments, Deadline deadline);

  /**
   * Calls a function in the page's own realm with the element, as a person's gesture, and awaits
   * its result. Throws {@link ScriptThrew} if it does not compile or throws.
   */
  JsonNode callOn(int element, String function, Deadline deadline);

  /** The frame inside an iframe element. */
  Optional<BrowserFrame> child(int element, Deadline deadline);

  /** Hands the page script the closed shadow roots that the HTML parser made. */
  void revealClosedRoots(Deadline deadline);

  /** Gives files to a file input, as its chooser would. */
  void setFiles(int element, List<Path> files, Deadline deadline);

  /** True once the frame has been taken out of its page. */
  boolean isDetached();
}
