package dev.bridle.toolset.workspace;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Capture and site data again, on a Grid with Firefox. Its sessions are slow, so each has one door.
 */
@Tag("full")
class KeptOnGridFirefoxTest {
  @Nested
  @EnumSource(value = Client.Door.class, names = "MCP")
  @ParameterizedClass
  class Capture extends CapturingTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @EnumSource(value = Client.Door.class, names = "REST")
  @ParameterizedClass
  class SiteData extends SiteDataTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }
}
