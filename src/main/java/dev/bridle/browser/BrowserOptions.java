package dev.bridle.browser;

import dev.bridle.policy.network.Rules;
import java.util.Objects;

/**
 * The browser that a workspace wants.
 *
 * @param rules the workspace's own. No source reads them: they become the context's proxy
 */
public record BrowserOptions(String kind, boolean headed, ContextOptions context, Rules rules) {
  public BrowserOptions(String kind, boolean headed, ContextOptions context) {
    this(kind, headed, context, Rules.NONE);
  }

  public BrowserOptions withContext(ContextOptions other) {
    return new BrowserOptions(kind, headed, other, rules);
  }

  public BrowserOptions withRules(Rules other) {
    return new BrowserOptions(kind, headed, context, other);
  }

  public Size viewport() {
    return context.viewport();
  }

  /** Whether a browser opened with these cannot be changed to have the others. */
  public boolean needsNewBrowser(BrowserOptions other) {
    return !kind.equals(other.kind)
        || headed != other.headed
        || !rules.equals(other.rules)
        || context.needsNewContext(other.context)
        || (kind.equals("firefox") && !looksAlike(other.context));
  }

  /** Firefox takes these only as it starts. */
  private boolean looksAlike(ContextOptions other) {
    return context.screen().touch() == other.screen().touch()
        && Objects.equals(context.persona().colorScheme(), other.persona().colorScheme());
  }
}
