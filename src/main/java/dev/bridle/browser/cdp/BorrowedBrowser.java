package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** A Chromium that a person is using. The connection serves one context: theirs. */
public final class BorrowedBrowser extends CdpBrowser {
  public BorrowedBrowser(Channel channel, PageScripts scripts) {
    super(channel, scripts, Path.of(""), true);
  }

  @Override
  public BrowserContext newContext(ContextOptions options, Deadline deadline) {
    var context = new BorrowedContext(this, root(), options, product(deadline));
    route(EVERY_CONTEXT, context);
    // Downloads go where they always do. We only ask to be told of them.
    root()
        .tell(
            "Browser.setDownloadBehavior",
            Json.object().put("behavior", "default").put("eventsEnabled", true));
    context.grantPermissions(options, deadline);
    return context;
  }

  @Override
  Path fileOf(JsonNode download) {
    return Path.of(download.path("filePath").asString(""));
  }
}
