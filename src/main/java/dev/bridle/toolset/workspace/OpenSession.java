package dev.bridle.toolset.workspace;

import dev.bridle.action.Call;
import dev.bridle.action.control.Session;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.server.Tool;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** Opens the workspace's browser. */
@Offered(
    name = "open_session",
    route = "POST /browser",
    needs = Offered.Needs.TURN,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Open this workspace's browser; it must come before any other action. It ends the browser that the workspace has. With no arguments, it restores the last browser, size and page.")
final class OpenSession implements Operation<OpenSession.Input, OpenSession.Result> {
  public record Input(
      @Doc("The page to start on, in place of the last one.") @Nullable String url,
      @Doc("chrome, unless a default or an earlier call says otherwise.")
          Session.@Nullable Kind browser,
      @Doc(value = "The page's width, in pixels.", min = 100, max = 10_000) @Nullable Integer width,
      @Doc(value = "Its height.", min = 100, max = 10_000) @Nullable Integer height,
      @Doc(value = "The seconds that a page has to load.", min = 1, max = 3600)
          @Nullable Integer pageLoadTimeout,
      @Doc(value = "The seconds that a script has to return.", min = 1, max = 3600)
          @Nullable Integer scriptTimeout,
      @Doc(value = "Start blank, not on the last page.", fallback = "false") boolean fresh,
      @Doc(
              value = "Record a video of this browser's whole life. Later opens do not inherit it.",
              fallback = "false")
          boolean record,
      @Doc("Accept bad certificates. Later opens do the same, until one says false.")
          @Nullable Boolean insecure,
      @Doc(
              value = "Start with what save_site_data saved. false also erases that.",
              fallback = "true")
          boolean restoreSiteData,
      @Doc(
              value = "Keep the console and the requests. Later opens do not inherit it.",
              fallback = "false")
          boolean capture) {

    /** Those of the arguments that later opens inherit. */
    ObjectNode lasting() {
      ObjectNode all =
          Shape.write(this)
              .retain("width", "height", "page_load_timeout", "script_timeout", "insecure");
      return browser == null ? all : all.put("browser", browser.name().toLowerCase(Locale.ROOT));
    }
  }

  public record Result(
      @Doc("The workspace's name.") String workspace,
      @Doc("chrome or firefox.") String browser,
      @Doc("The page's width.") int width,
      @Doc("Its height.") int height,
      @Doc("What the arguments and the defaults chose.") ObjectNode settings,
      @Doc("The page's address.") String url,
      @Doc("Its title.") String title) {}

  @Override
  public Result run(Input input, Job job) {
    Call call = job.call();
    String url = input.url() == null ? null : call.allowedUrl(input.url());
    Desk before = job.desk();
    Desk wanted = before.hintedBy(job.caller()).passing(input.lasting());
    ObjectNode chosen = wanted.chosen(job.settings());
    ObjectNode change = Json.object().put("action", "set").set("options", options(chosen));
    change.put("record", Recording.isWanted(input, job));
    // A refusal must not cost the browser that is there.
    job.engine().policy().admit(job.step("session", change), call.caller());
    Operations.ADDITIONS.forEach(each -> each.beforeOpen(input, job));
    EndBrowser.end(job);
    job.act("session", change);
    Operations.ADDITIONS.forEach(each -> each.beforeLaunch(input, job));
    job.openBrowser();
    job.keep(wanted.in(Desk.State.OPEN));
    Operations.ADDITIONS.forEach(each -> each.afterOpen(input, job));
    Deadline loading = call.deadline().atMost(job.desk().pageLoadTime(job));
    if (url != null) {
      job.navigate(url);
    } else if (input.fresh()) {
      call.browser().tabToLeave(loading);
    } else {
      call.browser().tab(loading);
    }
    BrowserOptions options = call.browser().options();
    Place place = Place.of(job);
    return new Result(
        job.workspace(),
        options.kind(),
        options.viewport().width(),
        options.viewport().height(),
        chosen,
        place.url(),
        place.title());
  }

  /** Null leaves an option to the server's settings. */
  private static ObjectNode options(ObjectNode chosen) {
    return Json.object()
        .set("browser", chosen.get("browser"))
        .set("width", chosen.get("width"))
        .set("height", chosen.get("height"))
        .set("ignore_certificate_errors", chosen.get("insecure"));
  }
}
