package dev.bridle.toolset.workspace;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/**
 * Capture and site data again, on a Grid with Firefox. Its sessions are slow, so each has one door.
 */
@Tag("full")
class KeptOnGridFirefoxTest {
  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.MCP)
  class Capture extends CapturingTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.REST)
  class SiteData extends SiteDataTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }
}
