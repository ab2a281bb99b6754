package dev.bridle.action.logins;

import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.logins.MoveLogins.Result;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.page.Tab;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Checkpoint;
import dev.bridle.workspace.logins.SiteData;
import dev.bridle.workspace.logins.Transfer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of {@link MoveLogins} that works on a workspace's checkpoint. */
public final class Checkpoints {
  /** Something that was left out. */
  public record Skipped(
      @Doc("A cookie's name.") @Nullable String cookie,
      @Doc("That cookie's domain.") @Nullable String domain,
      @Doc("Or else an origin or a host.") @Nullable String site,
      @Doc("Why.") String reason) {
    public static List<Skipped> in(Transfer transfer) {
      return transfer.skipped().stream()
          .map(each ->
              each.cookie() == null
                  ? new Skipped(null, null, each.site(), each.reason())
                  : new Skipped(each.cookie(), each.site(), null, each.reason()))
          .toList();
    }

    private String describe() {
      return (cookie == null ? site : Texts.quote(cookie) + " of " + domain) + ": " + reason;
    }
  }

  private Checkpoints() {}

  static SiteData read(Call call) {
    return call.workspace()
        .checkpoint()
        .read(call.deadline())
        .map(Checkpoint.Copy::data)
        .orElse(SiteData.NONE);
  }

  static Reply<Result> save(Call call) {
    Tab tab = call.tab(null);
    return reply("Saved ", call.workspace().checkpoint().save(tab, call.deadline()));
  }

  static Reply<Result> restore(Call call) {
    var _ = call.tabs();
    Transfer restored =
        call.workspace()
            .checkpoint()
            .restore(call.deadline())
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "This workspace has no checkpoint.",
                    "Make one with save."));
    Reply<Result> reply = reply("Restored ", restored);
    reply.body().line("A page that is open may need a reload.");
    return reply;
  }

  static Reply<Result> discard(@Nullable List<String> hosts, Call call) {
    Checkpoint checkpoint = call.workspace().checkpoint();
    List<Sites.Site> sites =
        Sites.of(read(call)).stream()
            .filter(site -> hosts == null || hosts.contains(site.host()))
            .toList();
    if (hosts == null) {
      checkpoint.forget(call.deadline());
    } else {
      hosts.forEach(host -> checkpoint.forget(host, call.deadline()));
    }
    return Reply.of(
        new Result(sites, null, null), "Erased " + Sites.total(sites) + " from the checkpoint.");
  }

  private static Reply<Result> reply(String deed, Transfer transfer) {
    List<Sites.Site> sites = Sites.of(transfer.data());
    List<Skipped> skipped = Skipped.in(transfer);
    var lines = new Prose();
    skipped.forEach(each -> lines.line("Left out " + each.describe()));
    return Reply.of(new Result(sites, null, null, skipped), deed + Sites.total(sites) + ".", lines);
  }
}
