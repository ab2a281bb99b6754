package dev.bridle.toolset.workspace;

import dev.bridle.action.logins.SiteViews;
import dev.bridle.action.shape.Doc;

/** One site's saved data. */
@Offered(
    name = "site",
    route = "GET /site-data/{site}",
    uri = SiteViews.URI + "/{site}",
    needs = Offered.Needs.TURN,
    summary =
        "One site's saved cookies and storage, with values. Those of httpOnly cookies are masked.")
final class SavedSite implements Operation<SavedSite.Input, SiteViews.Site> {
  public record Input(@Doc("A host, such as shop.example.") String site) {}

  @Override
  public SiteViews.Site run(Input input, Job job) {
    return SiteViews.site(SavedSites.read(job), input.site());
  }
}
