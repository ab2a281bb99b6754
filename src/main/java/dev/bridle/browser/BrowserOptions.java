package dev.bridle.browser;

/** The browser that a workspace wants. */
public record BrowserOptions(String kind, boolean headed, ContextOptions context) {
  public Size viewport() {
    return context.viewport();
  }
}
