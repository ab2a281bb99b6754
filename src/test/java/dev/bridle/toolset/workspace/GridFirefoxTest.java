package dev.bridle.toolset.workspace;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The page actions and flows again, on a Grid with Firefox, at each door by turns. */
@Tag("full")
class GridFirefoxTest {
  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.REST)
  class Life extends BrowserLifeTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.MCP)
  class Input extends InputTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.REST)
  class Reading extends ReadingTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.MCP)
  class Window extends WindowTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.REST)
  class Secret extends SecretsTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  @WorkspaceContract.OnlyAt(Client.Door.MCP)
  class Flow extends FlowsTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }
}
