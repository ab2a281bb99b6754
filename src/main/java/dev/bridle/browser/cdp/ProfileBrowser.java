package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.Channel;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.PageScripts;
import java.nio.file.Path;
import java.time.Duration;

/** A Chromium that Bridle started in a person's profile. It has one context: the profile's own. */
public final class ProfileBrowser extends CdpBrowser {
  private static final Duration TIME_TO_SAVE = Duration.ofSeconds(5);
  private static final Duration RECHECK = Duration.ofMillis(20);

  private final boolean lasting;

  /** A {@code lasting} profile outlives the browser, which is given time to write to it. */
  public ProfileBrowser(
      Channel channel, PageScripts scripts, Path downloadFolder, boolean headed, boolean lasting) {
    super(channel, scripts, downloadFolder, headed);
    this.lasting = lasting;
  }

  @Override
  public BrowserContext newContext(ContextOptions options, Deadline deadline) {
    // The tabs that it restores from the person's last visit are not ours.
    var context = new BorrowedContext(this, root(), options, product(deadline));
    route(EVERY_CONTEXT, context);
    context.grantPermissions(options, deadline);
    return context;
  }

  @Override
  public void close() {
    if (lasting && isConnected()) {
      root().tell("Browser.close", Json.object());
      Deadline deadline = Deadline.in(TIME_TO_SAVE);
      while (isConnected() && !deadline.isOver()) {
        deadline.pause(RECHECK);
      }
    }
    super.close();
  }
}
