package dev.bridle.testing;

import java.io.IOException;

/** The program behind {@code scripts/with-grid}. */
public final class WithGrid {
  private WithGrid() {}

  public static void main(String[] command) throws IOException, InterruptedException {
    int status;
    try (TestGrid grid = TestGrid.shared()) {
      var builder = new ProcessBuilder(command).inheritIO();
      builder.environment().put("BRIDLE_GRID_URL", grid.url());
      status = builder.start().waitFor();
    }
    System.exit(status);
  }
}
