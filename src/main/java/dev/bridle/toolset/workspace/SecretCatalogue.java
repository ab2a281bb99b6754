package dev.bridle.toolset.workspace;

import dev.bridle.action.Outgoing;
import dev.bridle.action.reading.ListSecrets;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Json;
import java.util.List;

/** The secrets that may be typed. */
@Offered(
    name = "secrets",
    route = "GET /secrets",
    uri = "secret://secrets",
    needs = Offered.Needs.TURN,
    summary =
        "The secrets that write can type, and where, without their values. Every workspace sees the same.")
final class SecretCatalogue implements Operation<Operation.None, SecretCatalogue.Result> {
  public record Result(
      @Doc("How many there are.") int count,
      @Doc("The workspace's name.") String workspace,
      @Doc("By name.") List<ListSecrets.Entry> secrets)
      implements Outgoing.Unmasked {}

  @Override
  public Result run(None input, Job job) {
    var listed = (ListSecrets.Result) job.act("secrets", Json.object()).result();
    return new Result(listed.count(), job.workspace(), listed.secrets());
  }
}
