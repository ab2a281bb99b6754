package dev.bridle.testing;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The base of tests that every driver must pass. Each test has a site and a workspace of its own.
 * {@code -Ddriver=CHROMIUM} runs them on one driver only.
 */
@ParameterizedClass(name = "{0}")
@MethodSource("dev.bridle.testing.Contract#drivers")
public abstract class Contract {
  @Parameter protected TestDriver driver;

  protected Site site;
  protected Probe page;
  protected Agent agent;

  static TestDriver[] drivers() {
    String only = System.getProperty("driver");
    return only == null ? TestDriver.values() : new TestDriver[] {TestDriver.valueOf(only)};
  }

  @BeforeEach
  protected final void openSiteAndWorkspace() {
    site = new Site();
    page = site.probe();
    agent = driver.agent();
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
