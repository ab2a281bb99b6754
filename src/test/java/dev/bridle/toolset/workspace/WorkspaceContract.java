package dev.bridle.toolset.workspace;

import dev.bridle.testing.Scratch;
import dev.bridle.testing.Served;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsProvider;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;
import tools.jackson.databind.JsonNode;

/**
 * The base of the toolset's black-box suite. Each test runs at both doors, in a workspace of its
 * own on a server that all share. For a Grid with Firefox, a nested subclass tagged "full"
 * overrides {@link #driver}.
 */
@ParameterizedClass
@ArgumentsSource(WorkspaceContract.Doors.class)
abstract class WorkspaceContract {
  private static final Map<TestDriver, Served> SHARED = new EnumMap<>(TestDriver.class);
  private static final Map<TestDriver, Path> DATA = new EnumMap<>(TestDriver.class);

  /** For a class whose every test starts a slow browser. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface OnlyAt {
    Client.Door value();
  }

  static final class Doors implements ArgumentsProvider {
    @Override
    public Stream<Arguments> provideArguments(
        ParameterDeclarations parameters, ExtensionContext context) {
      OnlyAt only = context.getRequiredTestClass().getAnnotation(OnlyAt.class);
      return (only == null ? Stream.of(Client.Door.values()) : Stream.of(only.value()))
          .map(Arguments::of);
    }
  }

  @Parameter Client.Door door;

  final Site site = new Site();
  Served served;
  Client client;

  TestDriver driver() {
    return TestDriver.HEADLESS_SHELL;
  }

  @BeforeEach
  void connect() {
    served = shared(driver());
    client = another();
  }

  @AfterEach
  void endTheBrowser() {
    client.rest("DELETE", "/browser", "");
    site.close();
  }

  /** A client with a new workspace. A test that opens a browser there must end it. */
  Client another() {
    return new Client(served, door, "w" + UUID.randomUUID());
  }

  /** Opens a browser on a page with this body. More arguments for open_session may follow. */
  JsonNode open(String body, Object... more) {
    site.page("start", body);
    return client.call(
        "open_session",
        Stream.concat(Stream.of("url", site.url("start")), Stream.of(more)).toArray());
  }

  static Map<String, String> css(String selector) {
    return Map.of("css", selector);
  }

  /** The shared server's data directory. Its secrets are read from {@code secrets} in there. */
  Path data() {
    return DATA.get(driver());
  }

  /** A server of a test's own, configured by variables as a deployment would be. */
  static Served start(TestDriver driver, Path data, Map<String, String> more) {
    Map<String, String> variables = new HashMap<>(Map.of("BRIDLE_TOOLSET", "workspace"));
    if (driver.isOnGrid()) {
      variables.put("BRIDLE_GRID_URL", TestGrid.shared().url());
      variables.put("BRIDLE_GRID_WAIT", "60s");
      variables.put("BRIDLE_SESSION_BROWSER", driver.isFirefox() ? "firefox" : "chrome");
    }
    variables.putAll(more);
    return Served.with(data, variables);
  }

  static synchronized Served shared(TestDriver driver) {
    return SHARED.computeIfAbsent(driver, WorkspaceContract::startForTheRun);
  }

  private static Served startForTheRun(TestDriver driver) {
    Path data = Scratch.create();
    DATA.put(driver, data);
    Served served =
        start(driver, data, Map.of("BRIDLE_SECRETS_DIRS", data.resolve("secrets").toString()));
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(() -> {
              served.close();
              Scratch.delete(data);
            }));
    if (!driver.isOnGrid()) {
      // A browser ends with its last workspace, and would start again for every test.
      new Client(served, Client.Door.REST, "keeps-the-browser").call("open_session");
    }
    return served;
  }
}
