package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.ManageCapture;
import dev.bridle.action.traffic.Views;
import dev.bridle.server.Tool;

/** Reads a captured response's body from the browser. */
@Offered(
    name = "network_body",
    route = "POST /browser/network-body",
    needs = Offered.Needs.TURN,
    traits = Tool.Trait.READ_ONLY,
    summary =
        "The body of a response in workspace://network, if it is text. Read it before the browser leaves the page.")
final class NetworkBody implements Operation<NetworkBody.Input, Views.Body> {
  public record Input(@Doc("The request's id, such as \"2.1\".") String id) {}

  @Override
  public Views.Body run(Input input, Job job) {
    Reply<?> reply = job.act("capture", Shape.write(input).put("action", "body"));
    return requireNonNull(((ManageCapture.Result) reply.result()).body());
  }
}
