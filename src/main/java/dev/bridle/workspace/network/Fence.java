package dev.bridle.workspace.network;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.ContextOptions.Proxy;
import dev.bridle.config.NetworkKeys;
import dev.bridle.config.Settings;
import dev.bridle.origin.Origin;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.policy.network.NetworkPolicy;
import dev.bridle.policy.network.Rules;
import dev.bridle.policy.network.Setback;
import dev.bridle.policy.network.Setbacks;
import dev.bridle.policy.network.proxy.Upstream;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.options.Choices;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one workspace's browser to the rules of its server, its key and itself. The route alone
 * enforces them; the checks here only answer sooner, and explain.
 */
public final class Fence implements BrowserHook {
  /** What stands around one browser. {@code replaced} is the proxy that it would have had. */
  private record Standing(
      NetworkPolicy policy, @Nullable Proxy replaced, Route route, Setbacks setbacks) {}

  private final Settings settings;
  private final Routes routes;
  private final Consumer<String> news;

  /** What the workspace cannot change. */
  private final NetworkPolicy given;

  private volatile @Nullable Standing standing;

  public Fence(Settings settings, Grant.Network key, Routes routes, Consumer<String> news) {
    this.settings = settings;
    this.routes = routes;
    this.news = news;
    Rules server =
        Rules.of(
            settings.find(NetworkKeys.ALLOW_ORIGINS).orElse(null),
            settings.get(NetworkKeys.BLOCK_ORIGINS),
            settings.get(NetworkKeys.BLOCK_PRIVATE));
    this.given =
        NetworkPolicy.OPEN
            .and("the server's", server)
            .and(
                "this key's", Rules.of(key.allowOrigins(), key.blockOrigins(), key.blockPrivate()));
  }

  /** Throws {@code BLOCKED} for an address that is plainly out of bounds. */
  public void check(String url, Rules own) {
    NetworkPolicy policy = policyWith(own);
    if (!policy.isOpen()) {
      Origin.of(url)
          .flatMap(policy::refusal)
          .ifPresent(refusal -> {
            throw refusal.toFailure();
          });
    }
  }

  /** A navigation's failure with its true cause, which the browser does not know. */
  public Failure explain(Failure failure, Tab tab, int logMark) {
    Standing now = standing;
    if (now == null || failure.code() != ErrorCode.NAVIGATION_FAILED) {
      return failure;
    }
    Optional<Setback> cause =
        tab.logs()
            .documentSince(logMark, tab.top().port())
            .flatMap(request -> causeOf(now, request.sent().url()));
    cause.ifPresent(now.setbacks()::noteTold);
    return cause.map(Setback::toFailure).orElse(failure);
  }

  @Override
  public BrowserOptions beforeOpen(BrowserOptions wanted, Deadline deadline) {
    NetworkPolicy policy = policyWith(wanted.rules());
    if (policy.isOpen()) {
      return wanted;
    }
    ContextOptions.Network network = wanted.context().network();
    Standing now = standing;
    if (now == null) {
      var setbacks = new Setbacks();
      Route route = routes.open(policy, upstream(network.proxy(), policy), setbacks);
      now = new Standing(policy, network.proxy(), route, setbacks);
      standing = now;
    } else if (!now.policy().equals(policy) || !Objects.equals(now.replaced(), network.proxy())) {
      throw new IllegalStateException("Other rules need another browser");
    }
    return wanted.withContext(wanted.context().withNetwork(network.withProxy(now.route().proxy())));
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    Standing now = standing;
    if (now != null) {
      tabs.explainFailuresWith(url -> causeOf(now, url).map(Setback::mark));
    }
  }

  @Override
  public void afterCall(Tabs tabs) {
    Standing now = standing;
    if (now != null) {
      now.setbacks().takeNews().ifPresent(news);
    }
  }

  @Override
  public void afterClose() {
    Standing was = standing;
    standing = null;
    if (was != null) {
      was.route().closing().run();
    }
  }

  private NetworkPolicy policyWith(Rules own) {
    return given.and("this workspace's", own);
  }

  private @Nullable Upstream upstream(@Nullable Proxy proxy, NetworkPolicy policy) {
    if (proxy == null) {
      return null;
    }
    Proxy operators = Choices.none(settings).browserOptions().context().network().proxy();
    return Upstreams.of(proxy, proxy.equals(operators), policy);
  }

  /** Of a request that has failed. */
  private static Optional<Setback> causeOf(Standing now, String url) {
    Optional<Origin> origin = Origin.of(url);
    if (!now.route().proxy().isDeadEnd()) {
      return origin.flatMap(now.setbacks()::of);
    }
    // No proxy of ours has seen it.
    Optional<Setback> refusal = origin.flatMap(now.policy()::refusal);
    refusal.ifPresent(now.setbacks()::add);
    return refusal;
  }
}
