package dev.bridle.toolset.workspace;

import dev.bridle.testing.TestDriver;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The tests of files again, on a Grid with Firefox. */
@Tag("full")
class FilesOnAGridTest {
  @Nested
  class Pictures extends PicturesTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Uploads extends UploadFileTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }

  @Nested
  class Sections extends SectionsTest {
    @Override
    TestDriver driver() {
      return TestDriver.GRID_FIREFOX;
    }
  }
}
