package dev.bridle.toolset.workspace;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The page actions and flows again, on a Grid with Firefox. */
@Tag("full")
class GridFirefoxTest {
  @Nested
  class Life extends BrowserLifeTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Input extends InputTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Reading extends ReadingTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Window extends WindowTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Flow extends FlowsTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }
}
