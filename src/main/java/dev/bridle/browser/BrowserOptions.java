package dev.bridle.browser;

import dev.bridle.policy.network.Rules;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The browser that a workspace wants.
 *
 * @param rules the workspace's own. No source reads them: they become the context's proxy
 * @param video what to call a video of it; null if none is wanted
 * @param node the one node of a Grid that it may run on
 */
public record BrowserOptions(
    String kind,
    boolean headed,
    ContextOptions context,
    Rules rules,
    @Nullable String video,
    @Nullable String node) {
  public BrowserOptions(String kind, boolean headed, ContextOptions context) {
    this(kind, headed, context, Rules.NONE, null, null);
  }

  public BrowserOptions withContext(ContextOptions other) {
    return new BrowserOptions(kind, headed, other, rules, video, node);
  }

  public BrowserOptions withRules(Rules other) {
    return new BrowserOptions(kind, headed, context, other, video, node);
  }

  public BrowserOptions withVideo(@Nullable String other) {
    return new BrowserOptions(kind, headed, context, rules, other, node);
  }

  public BrowserOptions on(@Nullable String other) {
    return new BrowserOptions(kind, headed, context, rules, video, other);
  }

  public BrowserOptions withWindow() {
    return new BrowserOptions(kind, true, context, rules, video, node);
  }

  public Size viewport() {
    return context.viewport();
  }

  /** Whether a browser opened with these cannot be changed to have the others. */
  public boolean needsNewBrowser(BrowserOptions other) {
    return !kind.equals(other.kind)
        || headed != other.headed
        || !rules.equals(other.rules)
        || !Objects.equals(node, other.node)
        || !Objects.equals(video, other.video)
        || context.needsNewContext(other.context)
        || (kind.equals("firefox") && !looksAlike(other.context));
  }

  /** Firefox takes these only as it starts. */
  private boolean looksAlike(ContextOptions other) {
    return context.screen().touch() == other.screen().touch()
        && Objects.equals(context.persona().colorScheme(), other.persona().colorScheme());
  }
}
