package dev.bridle.testing;

import dev.bridle.browser.extension.Gap;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.TestInfo;

/** What {@code extension-contract.txt} says of the contract suite on the attached browser. */
final class OnExtension {
  /** By "Class" or "Class#method": the name of a {@link Gap}, or "runs". */
  private static final Map<String, String> LIST =
      Site.resourceText("testing/extension-contract.txt")
          .lines()
          .filter(line -> !line.isBlank() && !line.startsWith("#"))
          .map(line -> line.split(" +"))
          .collect(Collectors.toMap(words -> words[0], words -> words[1]));

  private OnExtension() {}

  /** A class that is not listed runs only when the driver is asked for by name. */
  static boolean runs(TestInfo test) {
    return LIST.containsKey(classOf(test))
        || !System.getProperty("driver", "").equalsIgnoreCase("all");
  }

  /** Aborts a test that cannot hold, with the reason. */
  static void passOverGap(TestInfo test) {
    String method = classOf(test) + "#" + test.getTestMethod().orElseThrow().getName();
    String entry = LIST.getOrDefault(method, LIST.getOrDefault(classOf(test), "runs"));
    if (!entry.equals("runs")) {
      Gap gap = Gap.valueOf(entry);
      Assumptions.abort("The attached browser cannot " + gap.what() + ": " + gap.why());
    }
  }

  private static String classOf(TestInfo test) {
    return test.getTestClass().orElseThrow().getSimpleName();
  }
}
