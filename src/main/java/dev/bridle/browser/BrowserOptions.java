package dev.bridle.browser;

import java.util.Objects;

/** The browser that a workspace wants. */
public record BrowserOptions(String kind, boolean headed, ContextOptions context) {
  public Size viewport() {
    return context.viewport();
  }

  /** Whether a browser opened with these cannot be changed to have the others. */
  public boolean needsNewBrowser(BrowserOptions other) {
    return !kind.equals(other.kind)
        || headed != other.headed
        || context.needsNewContext(other.context)
        || (kind.equals("firefox") && !looksAlike(other.context));
  }

  /** Firefox takes these only as it starts. */
  private boolean looksAlike(ContextOptions other) {
    return context.screen().touch() == other.screen().touch()
        && Objects.equals(context.persona().colorScheme(), other.persona().colorScheme());
  }
}
