package dev.bridle.toolset.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import dev.bridle.testing.TestGrid;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The console of a server whose browsers are on a Grid. */
@Tag("full")
class ConsoleOnGridTest {
  @Test
  void listsAndEndsABrowserThatAnotherServerOpenedAndFramesTheGridsConsole() {
    try (var server =
            new Deployment(
                Map.of("BRIDLE_GRID_URL", TestGrid.shared().url(), "BRIDLE_GRID_WAIT", "60s"));
        var other =
            Served.with(
                server.data,
                Map.of("BRIDLE_GRID_URL", TestGrid.shared().url(), "BRIDLE_GRID_WAIT", "60s"));
        var person = new Person(TestDriver.HEADLESS_SHELL)) {
      var opened =
          other.post(
              "/browser?workspace=remote",
              Json.text(Agent.arguments("url", server.site.url("shop"))));
      assertThat(opened.statusCode()).as(opened.body()).isEqualTo(200);
      person
          .opens(server.url("/dashboard/grid"))
          .signsIn(Deployment.TOKEN)
          // This Grid has its own pages turned off, and says so.
          .does("expect text: Unable to find handler for (GET)")
          .audit("grid", "css=main.stack")
          .does(
              """
              click target: 'css=a.brand'
              expect text: "1 workspace, 1 with a browser open"
              click target: 'css=a.entry'
              click target: button "End"
              click target: button "End browser"
              expect text: Last page
              """);
      assertThat(Json.parse(other.get("/browser?workspace=remote").body()).path("live").asBoolean())
          .isFalse();
    }
  }
}
