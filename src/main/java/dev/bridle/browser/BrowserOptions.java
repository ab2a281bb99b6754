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
 * @param container in a person's browser, the name of a cookie jar to use in place of theirs
 * @param activeTab in a person's browser, whether to start in the tab that they are looking at
 */
public record BrowserOptions(
    String kind,
    boolean headed,
    ContextOptions context,
    Rules rules,
    @Nullable String video,
    @Nullable String node,
    @Nullable String container,
    boolean activeTab) {
  public BrowserOptions(String kind, boolean headed, ContextOptions context) {
    this(kind, headed, context, Rules.NONE, null, null, null, false);
  }

  public BrowserOptions withContext(ContextOptions other) {
    return new BrowserOptions(kind, headed, other, rules, video, node, container, activeTab);
  }

  public BrowserOptions withRules(Rules other) {
    return new BrowserOptions(kind, headed, context, other, video, node, container, activeTab);
  }

  public BrowserOptions withVideo(@Nullable String other) {
    return new BrowserOptions(kind, headed, context, rules, other, node, container, activeTab);
  }

  public BrowserOptions on(@Nullable String other) {
    return new BrowserOptions(kind, headed, context, rules, video, other, container, activeTab);
  }

  public BrowserOptions withWindow() {
    return new BrowserOptions(kind, true, context, rules, video, node, container, activeTab);
  }

  public BrowserOptions withPlace(@Nullable String jar, boolean inActiveTab) {
    return new BrowserOptions(kind, headed, context, rules, video, node, jar, inActiveTab);
  }

  public Size viewport() {
    return context.viewport();
  }

  /** Whether a browser opened with these cannot be changed to have the others. */
  public boolean needsNewBrowser(BrowserOptions other) {
    return !kind.equals(other.kind)
        || headed != other.headed
        || !Objects.equals(container, other.container)
        || activeTab != other.activeTab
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
