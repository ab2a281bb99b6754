package dev.bridle.toolset.profiles;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.Settings;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestGrid;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real hub with two named nodes, of which only east has Firefox, and two servers. */
class PinningTest {
  @TempDir static Path folder;
  private static TestGrid grid;
  private static Served one;
  private static Served two;

  @BeforeAll
  static void start() {
    grid =
        TestGrid.hub(
            new TestGrid.Node(1, 1, 300, false, "east"),
            new TestGrid.Node(1, 0, 300, false, "west"));
    UnaryOperator<Settings> shared = ReplicasTest.sharing("redis");
    one = Api.serve(folder, settings -> grid.in(shared.apply(settings), "chrome"));
    two = Api.serve(folder, settings -> grid.in(shared.apply(settings), "chrome"));
  }

  @AfterAll
  static void stop() {
    one.close();
    two.close();
    grid.close();
  }

  @Test
  void sessionsQueueForTheirNodeAtEitherServerAndRepinningMovesOnlyNewOnes() {
    Api first = Api.of(one);
    Api second = Api.of(two);
    String profile = first.profile("'node':'west'");
    String session = first.open(profile, "");
    assertThat(grid.busyNodes()).containsExactly("west");

    // East is free, and the Grid keeps the request for west all the same.
    CompletableFuture<String> waiter =
        CompletableFuture.supplyAsync(() -> second.open(profile, ""), Thread::startVirtualThread);
    assertThat(Eventually.holds(() -> grid.queued() == 1)).isTrue();
    assertThat(second.go(session, "data:text/html,<h1>Hello</h1>").path("ariaSnapshot").asString())
        .contains("Hello");
    assertThat(grid.busyNodes()).containsExactly("west");
    second.close(session);
    String next = waiter.join();
    assertThat(grid.busyNodes()).containsExactly("west");

    second.expect(200, "PATCH", "/browsers/" + profile, "{'node':'east'}");
    String moved = first.open(profile, "");
    assertThat(grid.busyNodes()).containsExactlyInAnyOrder("west", "east");
    assertThat(first.session(next).path("node").asString()).isEqualTo("west");
    first.close(next);
    first.close(moved);
    assertThat(Eventually.holds(() -> grid.busyNodes().isEmpty())).isTrue();
  }

  @Test
  void aNodeThatLacksTheBrowserOrIsNotThereIsRefused() {
    String lacking =
        Api.of(one).profile("'node':'west','defaultSessionConfig':{'options':{'kind':'firefox'}}");
    for (Served server : List.of(one, two)) {
      assertThat(refusal(Api.of(server), lacking))
          .contains("The node west has no firefox, only chrome");
    }
    assertThat(
            Api.each(Api.of(one).get("/sessions?browserId=" + lacking).path("sessions"), "status"))
        .containsExactly("error", "error");
    assertThat(refusal(Api.of(two), Api.of(two).profile("'node':'north'")))
        .contains("no node north");
  }

  @Test
  void aPinThatCannotBeKeptOpensNothing(@TempDir Path data) {
    try (Served local = Api.serve(data, settings -> settings);
        Served unnamed = Api.serve(data, settings -> TestGrid.shared().in(settings, "chrome"))) {
      String profile = Api.of(local).profile("'node':'west'");
      assertThat(refusal(Api.of(local), profile)).contains("grid.url");
      assertThat(refusal(Api.of(unnamed), profile)).contains("no name", "bridle:node");
    }
  }

  @Test
  @Tag("full")
  void theNodeThatHasTheBrowserGivesIt() {
    Api api = Api.of(two);
    String session =
        api.open(
            api.profile("'node':'east','defaultSessionConfig':{'options':{'kind':'firefox'}}"), "");
    assertThat(grid.busyNodes()).containsExactly("east");
    Api.of(one)
        .go(
            session,
            "data:text/html,<p id=who></p><script>who.textContent=navigator.userAgent</script>");
    assertThat(api.text(session, "#who")).contains("Firefox");
    api.close(session);
    assertThat(Eventually.holds(() -> grid.busyNodes().isEmpty())).isTrue();
  }

  private static String refusal(Api api, String profile) {
    return api.error(500, "POST", "/sessions", "{'browserId':'" + profile + "'}");
  }
}
