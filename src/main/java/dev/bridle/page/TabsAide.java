package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.TabEvent;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works behind the tabs that a caller sees. */
public interface TabsAide {
  /** Does nothing. */
  TabsAide NONE = new TabsAide() {};

  /** Hears every event of every tab, on the driver's thread. It must not block. */
  default void on(BrowserTab tab, TabEvent event) {}

  /** Whether a tab at this address is an aide's, which another server's may have opened. */
  default boolean hides(String url) {
    return false;
  }

  /**
   * A blank tab that it has made ready, to be the next new one.
   *
   * @param replaced the tab in whose place it goes, if any
   */
  default Optional<BrowserTab> nextTab(@Nullable BrowserTab replaced, Deadline deadline) {
    return Optional.empty();
  }
}
