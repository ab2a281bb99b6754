package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Verdict;
import java.util.Collection;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Has a context's requests held for as long as something must see them, and decides on each.
 *
 * <p>Firefox holds by tab or for the whole browser. Only the second catches a popup's first
 * request, so other contexts' requests are held meanwhile too, and let go at once.
 */
final class Traffic {
  private final Remote remote;
  private final Supplier<Collection<String>> tabs;
  private final Grants grants;
  private volatile ContextOptions options;
  private volatile @Nullable Interceptor interceptor;
  private @Nullable ObjectNode held;
  private @Nullable CompletableFuture<JsonNode> intercept;

  /** Completed to remove the latest intercept, and any before it. */
  private CompletableFuture<Boolean> obsolete = new CompletableFuture<>();

  private volatile boolean uncached;

  /** {@code tabs} gives the ids of the context's tabs. */
  Traffic(
      Remote remote, String context, ContextOptions options, Supplier<Collection<String>> tabs) {
    this.remote = remote;
    this.tabs = tabs;
    this.grants = new Grants(remote, context);
    this.options = options;
  }

  void configure(ContextOptions wanted, Deadline deadline) {
    grants.change(wanted.persona().permissions(), tabs.get(), deadline);
    options = wanted;
    deadline.await(hold(whatToHold()), "the browser to hold requests");
  }

  void intercept(@Nullable Interceptor wanted, Deadline deadline) {
    interceptor = wanted;
    // What comes from the page's memory is never held, and what a verdict gave would stay there.
    boolean bypass = wanted != null && wanted.origins().isEmpty();
    if (bypass != uncached) {
      uncached = bypass;
      tabs.get().forEach(this::setCache);
    }
    deadline.await(hold(whatToHold()), "the browser to hold requests");
  }

  void onNewTab(String tab) {
    if (uncached) {
      setCache(tab);
    }
  }

  void close() {
    var _ = hold(null);
  }

  /** {@code destination} is as in the Fetch standard. */
  CompletableFuture<Verdict> decide(HeldRequest request, String destination, boolean isDocument) {
    ContextOptions.Network network = options.network();
    boolean image = network.blockImages() && destination.equals("image");
    if (image || (network.blockMedia() && destination.matches("audio|video"))) {
      request.marker().accept(image ? "block_images" : "block_media");
      return CompletableFuture.completedFuture(new Verdict.Fail());
    }
    Interceptor asked = interceptor;
    CompletableFuture<Verdict> verdict =
        asked == null
            ? CompletableFuture.completedFuture(new Verdict.Proceed())
            : asked.decide(request);
    return isDocument
        ? grants.grantTo(request.url()).handle((_, _) -> true).thenCompose(_ -> verdict)
        : verdict;
  }

  private @Nullable ObjectNode whatToHold() {
    Interceptor asked = interceptor;
    boolean all =
        options.network().blockImages()
            || options.network().blockMedia()
            || !options.persona().permissions().isEmpty()
            || (asked != null && asked.origins().isEmpty());
    if (!all && asked == null) {
      return null;
    }
    ObjectNode parameters = Json.object();
    parameters.putArray("phases").add("beforeRequestSent");
    if (!all && asked != null) {
      ArrayNode patterns = parameters.putArray("urlPatterns");
      asked.origins().stream()
          .map(origin -> origin.replaceFirst("^\\w+://", "").replaceFirst(":\\d+$", ""))
          .distinct()
          .sorted()
          .forEach(host -> patterns.addObject().put("type", "pattern").put("hostname", host));
    }
    return parameters;
  }

  /** The new intercept is added before the old one goes, so that no request slips between them. */
  private synchronized CompletableFuture<?> hold(@Nullable ObjectNode wanted) {
    if (!Objects.equals(wanted, held)) {
      CompletableFuture<Boolean> old = obsolete;
      obsolete = new CompletableFuture<>();
      held = wanted;
      intercept = wanted == null ? null : add(wanted);
      if (intercept == null) {
        old.complete(true);
      } else {
        var _ = intercept.thenRun(() -> old.complete(true));
        var _ = obsolete.thenRun(() -> old.complete(true));
        var _ =
            intercept.thenAcceptBoth(
                obsolete, (added, _) -> remote.tell("network.removeIntercept", (ObjectNode) added));
      }
    }
    return intercept != null ? intercept : CompletableFuture.completedFuture(true);
  }

  private CompletableFuture<JsonNode> add(ObjectNode wanted) {
    return remote
        .ask("network.addIntercept", wanted)
        .thenApply(added -> {
          remote.intercepts().adopt(added.path("intercept").asString(""));
          return added;
        });
  }

  private void setCache(String tab) {
    ObjectNode parameters = Json.object().put("cacheBehavior", uncached ? "bypass" : "default");
    parameters.putArray("contexts").add(tab);
    remote.tell("network.setCacheBehavior", parameters);
  }
}
