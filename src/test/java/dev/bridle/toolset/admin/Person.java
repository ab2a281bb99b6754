package dev.bridle.toolset.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.flow.FlowText;
import dev.bridle.server.ToolResult;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Uses a page of the console in a real browser, by Bridle's own flows. */
public final class Person implements AutoCloseable {
  /** For whatever a page or an agent may name. {@link #audit} fails if it becomes an element. */
  public static final String MARKUP = "<marquee>Hi</marquee>";

  private static final Path AXE = Path.of("src/test/node/node_modules/axe-core/axe.min.js");

  /** With -Dscreens=FOLDER, each audited screen is saved there, to be looked at. */
  private static final String SCREENS = System.getProperty("screens");

  private final Agent agent;

  public Person(TestDriver driver) {
    this.agent = driver.agent();
  }

  public Agent agent() {
    return agent;
  }

  /**
   * Runs steps as a flow. Each line is a tool and then its arguments in YAML, such as {@code click
   * target: button "Save"}.
   */
  public Person does(String lines) {
    String steps =
        lines
            .lines()
            .map(line ->
                "{tool: %s, args: {timeout_ms: 30000, %s}}"
                    .formatted((Object[]) line.split(" ", 2)))
            .collect(Collectors.joining(",\n"));
    agent.call(
        "flow",
        "action",
        "save",
        "name",
        "steps",
        "steps",
        FlowText.parse("{steps: [" + steps + "]}").flow().json().path("steps"));
    ToolResult run = agent.result("flow", "action", "run", "name", "steps");
    assertThat(run.fields().path("status").asString())
        .as(() -> run.text() + "\n" + agent.look())
        .isEqualTo("ok");
    return this;
  }

  public Person opens(String url) {
    agent.call("navigate", "url", url);
    return this;
  }

  public Person signsIn(String token) {
    return does(
        "fill target: label=Token, value: \"%s\", submit: true\nexpect text: Sign out"
            .formatted(token));
  }

  public JsonNode asks(String script) {
    return agent.fields("evaluate", "script", script, "timeout_ms", 60_000).path("result");
  }

  /** The screen has no axe-core finding, fits its window, and has not broken its own policy. */
  public Person audit(String screen) {
    return audit(screen, "css=#root");
  }

  /** As above, in the frame that holds this element. */
  public Person audit(String screen, String element) {
    if (SCREENS != null) {
      picture(screen);
    }
    Function<String, JsonNode> inFrame =
        script ->
            agent
                .fields("evaluate", "script", script, "target", element, "timeout_ms", 60_000)
                .path("result");
    if (!inFrame.apply("'audit' in globalThis").asBoolean()) {
      var _ =
          inFrame.apply(axe() + ";\n" + Site.resourceText("console/audit.js") + "\nreturn true;");
    }
    assertThat(inFrame.apply("audit()")).as(screen).isEmpty();
    assertThat(agent.call("logs", "kind", "console"))
        .doesNotContain("Content Security", "Uncaught", "TypeError");
    return this;
  }

  @Override
  public void close() {
    agent.close();
  }

  private void picture(String screen) {
    asks("scrollTo(0, 0)");
    agent.call("screenshot", "path", screen + ".png", "full_page", false);
    try {
      Files.copy(
          agent.directory().resolve(screen + ".png"),
          Files.createDirectories(Path.of(SCREENS)).resolve(screen + ".png"),
          StandardCopyOption.REPLACE_EXISTING);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String axe() {
    assertThat(AXE).as("Run scripts/install-check-tools").exists();
    try {
      return Files.readString(AXE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
