package dev.bridle.toolset.admin;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Tag;

/** The same person, with Firefox. */
@Tag("full")
class ConsoleInFirefoxTest extends ConsoleTest {
  @Override
  TestDriver driver() {
    return TestDriver.FIREFOX;
  }
}
