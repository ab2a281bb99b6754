package dev.bridle.toolset.zen;

import dev.bridle.cli.Offers;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.testing.Scratch;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Every tool, on whichever browser the subclass serves. Each test starts with no session. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ZenContract implements PageContract, InputContract, TabContract, MediaContract {
  private final Path folder = Scratch.create();
  private ZenClient zen;
  private Site site;

  /** Those that choose the browser. */
  abstract Settings settings(Path data);

  @BeforeAll
  void serve() {
    Settings settings =
        settings(folder)
            .with(Keys.TOOLSET, "zen")
            .with(Keys.PORT, 0)
            .with(ZenKeys.SCREENSHOT_DIR, screenshots());
    zen = new ZenClient(new Served(Offers.of(settings, "the-local-key")));
  }

  @AfterAll
  void stop() {
    zen.close();
    Scratch.delete(folder);
  }

  @BeforeEach
  void openSite() {
    site = new Site();
  }

  @AfterEach
  void closeSessions() {
    try {
      zen.call("close", "all", true);
    } finally {
      site.close();
    }
  }

  @Override
  public ZenClient zen() {
    return zen;
  }

  @Override
  public Site site() {
    return site;
  }

  @Override
  public Path screenshots() {
    return folder.resolve("shots");
  }
}
