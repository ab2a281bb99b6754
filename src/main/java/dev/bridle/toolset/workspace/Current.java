package dev.bridle.toolset.workspace;

import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import dev.bridle.browser.Size;
import dev.bridle.config.StoreKeys;
import dev.bridle.page.Tabs;
import dev.bridle.workspace.WorkspaceBrowser;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** How the workspace stands. */
@Offered(
    name = "current_workspace",
    route = "GET /browser",
    uri = "workspace://current",
    needs = Offered.Needs.TURN,
    summary = "This workspace: its browser, its page and its choices. Reading it opens no browser.")
final class Current implements Operation<Operation.None, Current.Result> {
  public record Result(
      @Doc("The workspace's name.") String workspace,
      @Doc("query, header or stdio; request over REST.") String namedBy,
      @Doc("chrome or firefox; null if it never had a browser.") JsonNode browser,
      @Doc("The page that it is on, or last was on; or null.") JsonNode url,
      @Doc("Whether its browser is running.") boolean live,
      @Doc("Whether actions work inside a frame.") boolean inFrame,
      @Doc("Such as 1280x800; null if it never had a browser.") JsonNode window,
      @Doc("sqlite, memory or redis.") String store,
      @Doc("What the arguments and the defaults chose.") ObjectNode settings) {}

  @Override
  public Result run(None input, Job job) {
    WorkspaceBrowser browser = job.call().browser();
    boolean live = job.isLive();
    boolean known = live || job.desk().state() != Desk.State.NEW;
    Size size = browser.options().viewport();
    return new Result(
        job.workspace(),
        job.errand().overRest() ? "request" : job.errand().naming().by(),
        Json.orNull(known ? browser.options().kind() : null),
        Json.orNull(browser.page().orElse(null)),
        live,
        browser
            .openTabs()
            .flatMap(Tabs::current)
            .filter(tab -> tab.scope().isInner(job.call().deadline().atMost(Duration.ofSeconds(2))))
            .isPresent(),
        Json.orNull(known ? size.width() + "x" + size.height() : null),
        StoreKeys.kind(job.settings()),
        job.desk().chosen(job.settings()));
  }
}
