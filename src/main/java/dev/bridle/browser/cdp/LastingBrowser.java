package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import java.nio.file.Path;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** A Chromium that outlives our connection. The connection serves one context, which does too. */
public final class LastingBrowser extends CdpBrowser {
  /**
   * Returns at once.
   *
   * @param downloads the browser's folder for them; if it is empty, they are refused
   */
  public LastingBrowser(Channel channel, PageScripts scripts, Path downloads, boolean headed) {
    super(channel, scripts, downloads, headed);
  }

  @Override
  public BrowserContext newContext(ContextOptions options, Deadline deadline) {
    String id = createContext(Json.object(), options, deadline);
    var context = register(id, Keeper.create(root(), deadline), options, deadline);
    context.keeper().install(deadline);
    return context;
  }

  @Override
  public Optional<BrowserContext> resumeContext(
      String address, ContextOptions options, Deadline deadline) {
    String[] parts = address.split(" ", 2);
    JsonNode all = deadline.await(root().ask("Target.getBrowserContexts"), "the browser to answer");
    boolean exists =
        all.path("browserContextIds")
            .valueStream()
            .anyMatch(id -> parts[0].equals(id.asString("")));
    return exists && parts.length == 2
        ? Optional.of(register(parts[0], new Keeper(root(), parts[1]), options, deadline))
        : Optional.empty();
  }

  private LastingContext register(
      String id, Keeper keeper, ContextOptions options, Deadline deadline) {
    var context = new LastingContext(this, root(), id, keeper, options, product(deadline));
    route(EVERY_CONTEXT, context);
    context.join(deadline);
    return context;
  }
}
