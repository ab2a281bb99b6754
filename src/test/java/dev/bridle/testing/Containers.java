package dev.bridle.testing;

import dev.bridle.base.Deadline;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.cli.RemoteBrowsers;
import java.util.UUID;

/**
 * The attached browser of the contract suite: one Firefox and one socket for all servers of the
 * run, in which each workspace gets a container.
 */
final class Containers implements BrowserSource {
  private static final UsersFirefox FIREFOX = new UsersFirefox(true);
  private static final BrowserSource ATTACHED = RemoteBrowsers.listening(FIREFOX.settings());

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(FIREFOX::close));
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    return ATTACHED.open(options.withPlace(UUID.randomUUID().toString(), false), deadline);
  }

  @Override
  public void close() {}
}
