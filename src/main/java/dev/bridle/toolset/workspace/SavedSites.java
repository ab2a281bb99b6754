package dev.bridle.toolset.workspace;

import dev.bridle.action.Call;
import dev.bridle.action.logins.SiteViews;
import dev.bridle.base.Json;
import dev.bridle.workspace.logins.Checkpoint;
import java.util.Optional;

/** The saved site data, in counts. */
@Offered(
    name = "site_data",
    route = "GET /site-data",
    uri = SiteViews.URI,
    needs = Offered.Needs.TURN,
    summary = "What save_site_data has saved, as counts for each site.")
final class SavedSites implements Operation<Operation.None, SiteViews.Listing> {
  @Override
  public SiteViews.Listing run(None input, Job job) {
    return SiteViews.listing(read(job));
  }

  /** For a caller whom policy lets see logins. */
  static Optional<Checkpoint.Copy> read(Job job) {
    Call call = job.call();
    job.engine()
        .policy()
        .admit(job.step("logins", Json.object().put("action", "saved")), call.caller());
    return call.workspace().checkpoint().read(call.deadline());
  }
}
