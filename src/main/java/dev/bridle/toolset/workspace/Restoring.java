package dev.bridle.toolset.workspace;

import dev.bridle.action.logins.Checkpoints;
import dev.bridle.action.logins.SiteViews;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.workspace.logins.Checkpoint;
import dev.bridle.workspace.logins.Hosts;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells, once, what site data a new browser was given, and erases it for an open that wants none.
 */
final class Restoring implements Addition {
  public record Fields(
      @Doc("In the first result from a new browser: the site data that it was given.")
          Report siteData) {}

  public record Report(
      @Doc("The hosts whose data it has.") List<String> restored,
      @Doc("What it was not given.") List<Checkpoints.Skipped> skipped,
      @Doc("The hosts whose data restore_site_data=false erased.") @Nullable List<String> forgotten,
      @Doc("The resource that shows what is saved.") String uri) {}

  @Override
  public void beforeLaunch(OpenSession.Input input, Job job) {
    if (!input.restoreSiteData()) {
      Checkpoint checkpoint = job.call().workspace().checkpoint();
      Deadline deadline = job.call().deadline();
      checkpoint
          .read(deadline)
          .map(copy -> new Report(List.of(), List.of(), Hosts.in(copy.data()), SiteViews.URI))
          .ifPresent(report -> job.kept().put(this, report));
      checkpoint.forget(deadline);
    }
  }

  @Override
  public @Nullable Record after(Job job) {
    // A flow's steps leave it for the flow's own report.
    if (fields(job.operation()) == null
        || !job.errand().request().tool().equals(job.operation().name())) {
      return null;
    }
    return job.call()
        .workspace()
        .checkpoint()
        .takeRestored()
        .map(given ->
            new Report(Hosts.in(given.data()), Checkpoints.Skipped.in(given), null, SiteViews.URI))
        .or(() -> Optional.ofNullable((Report) job.kept().get(this)))
        .map(Fields::new)
        .orElse(null);
  }

  @Override
  public @Nullable Class<? extends Record> fields(Offered operation) {
    return operation.needs() == Offered.Needs.PAGE
            || Set.of("open_session", "run_flow").contains(operation.name())
        ? Fields.class
        : null;
  }
}
