package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import dev.bridle.action.traffic.Views;

/** One captured request. */
@Offered(
    name = "request",
    route = "GET /capture/network/{id}",
    uri = Views.NETWORK + "/{id}",
    needs = Offered.Needs.TURN,
    summary =
        "One row of workspace://network, with request_headers, response_headers, headers_dropped and uri. network_body gives its body.")
final class CapturedRequest implements Operation<CapturedRequest.Input, Operation.None> {
  public record Input(@Doc("Such as 2.1.") String id) {}

  @Override
  public None run(Input input, Job job) {
    return Capturing.show(
        job,
        Shape.write(input).put("action", "request"),
        result -> requireNonNull(result.request()));
  }
}
