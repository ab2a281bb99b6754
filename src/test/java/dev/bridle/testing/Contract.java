package dev.bridle.testing;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The base of tests that every driver must pass. Each test has a site and a workspace of its own.
 * They run on the headless shell and on Firefox, or as {@code -Ddriver=A,B} or {@code -Ddriver=all}
 * says.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.bridle.testing.Contract#driversFor")
public abstract class Contract {
  /** The tag of a class that is about a browser's process, and so not about a Grid. */
  public static final String LOCAL = "local";

  /**
   * The tag of a class whose features other classes try on Firefox too. For time's sake it runs on
   * the headless shell alone, unless {@code -Ddriver} is given, as by {@code ./check --full}.
   */
  public static final String ABOVE_THE_PORT = "above-the-port";

  @Parameter protected TestDriver driver;

  protected Site site;
  protected Probe page;
  protected Agent agent;

  /** The drivers of this run. */
  public static TestDriver[] drivers() {
    String chosen = System.getProperty("driver", "HEADLESS_SHELL,FIREFOX").strip();
    return chosen.equalsIgnoreCase("all")
        ? TestDriver.values()
        : Stream.of(chosen.toUpperCase(Locale.ROOT).split(","))
            .map(name -> TestDriver.valueOf(name.strip()))
            .toArray(TestDriver[]::new);
  }

  /** The first few of a test's cases; all of them when drivers are named, as by the full check. */
  public static <T> List<T> some(int few, List<T> cases) {
    return System.getProperty("driver") == null ? cases.subList(0, few) : cases;
  }

  static Stream<TestDriver> driversFor(TestInfo test) {
    if (System.getProperty("driver") == null && test.getTags().contains(ABOVE_THE_PORT)) {
      return Stream.of(TestDriver.HEADLESS_SHELL);
    }
    return Stream.of(drivers())
        .filter(each -> !each.isOnGrid() || !test.getTags().contains(LOCAL))
        .filter(each -> each != TestDriver.EXTENSION || OnExtension.runs(test));
  }

  @BeforeEach
  protected final void openSiteAndWorkspace(TestInfo test) {
    site = new Site();
    page = site.probe();
    agent = driver.agent();
    if (driver == TestDriver.EXTENSION) {
      page.allowSyntheticClicks();
      OnExtension.passOverGap(test);
    }
  }

  @AfterEach
  protected final void closeSiteAndWorkspace() {
    try {
      agent.close();
    } finally {
      site.close();
    }
  }

  /** Serves this body as the page "index", goes there, and gives the reply. */
  protected final String open(String body) {
    site.page("index", body);
    return agent.call("navigate", "url", site.url("index"));
  }
}
