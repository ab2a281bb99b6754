package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Reply;
import dev.bridle.action.logins.Checkpoints;
import dev.bridle.action.logins.MoveLogins;
import dev.bridle.action.logins.SiteViews;
import dev.bridle.action.logins.Sites;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import java.time.Duration;
import java.util.List;

/** Saves the browser's site data for the next one. */
@Offered(
    name = "save_site_data",
    route = "POST /browser/save-site-data",
    visits = true,
    step = true,
    summary =
        "Save the cookies, the localStorage of every site visited and this page's sessionStorage, in place of the last save. Each new browser then starts with them. Call it once you are logged in.")
final class SaveSiteData implements Operation<Operation.None, SaveSiteData.Result> {
  private static final Duration TIME_TO_SAVE = Duration.ofMinutes(3);

  public record Result(
      @Doc("What was saved.") Saved saved, @Doc("The resource that shows it.") String uri) {}

  public record Saved(
      @Doc("How many cookies.") int cookies,
      @Doc("The hosts that have cookies or storage.") List<String> sites,
      @Doc("The origins that were left out.") List<Checkpoints.Skipped> skipped) {}

  @Override
  public Result run(None input, Job job) {
    Reply<?> reply =
        job.act("logins", Json.object().put("action", "save"), Duration.ZERO, TIME_TO_SAVE);
    var done = (MoveLogins.Result) reply.result();
    return new Result(
        new Saved(
            done.sites().stream().mapToInt(Sites.Site::cookies).sum(),
            done.sites().stream().map(Sites.Site::host).toList(),
            requireNonNull(done.skipped())),
        SiteViews.URI);
  }
}
