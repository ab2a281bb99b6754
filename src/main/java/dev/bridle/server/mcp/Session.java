package dev.bridle.server.mcp;

import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code initialize} settled. It is kept small, because over HTTP it travels in a header.
 *
 * @param capabilities those of the client's capabilities that a server could call on
 */
record Session(Revision revision, String clientName, List<String> capabilities) {
  private static final int MAX_NAME_LENGTH = 100;

  static Session negotiate(ObjectNode params) {
    if (!params.path("protocolVersion").isString()) {
      throw new RpcError(
          RpcError.INVALID_PARAMS,
          "initialize names no protocolVersion. Give one, such as \"2025-11-25\".");
    }
    String name = params.path("clientInfo").path("name").stringValue("");
    return new Session(
        Revision.negotiate(params.path("protocolVersion").stringValue()),
        name.substring(0, Math.min(name.length(), MAX_NAME_LENGTH)),
        Stream.of("elicitation", "roots", "sampling", "apps")
            .filter(each ->
                each.equals("apps")
                    ? ShowTool.isRenderedBy(params.path("capabilities"))
                    : params.path("capabilities").hasNonNull(each))
            .filter(each ->
                !each.equals("elicitation") || Elicitation.isOffered(params.path("capabilities")))
            .toList());
  }

  boolean rendersApps() {
    return capabilities.contains("apps");
  }

  /** Whether the client can put a question to its user. Elicitation came in June 2025. */
  boolean elicits() {
    return capabilities.contains("elicitation") && revision.compareTo(Revision.JUNE_2025) <= 0;
  }
}
