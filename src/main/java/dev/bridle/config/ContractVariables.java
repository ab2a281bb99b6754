package dev.bridle.config;

import java.util.Map;
import java.util.stream.Stream;

/** Variables that deployments of other products already set. Bridle's own name beats each. */
final class ContractVariables {
  private static final Map<String, String> BY_KEY =
      Map.of(
          "locked.api_keys", "BROWSER_MCP_API_KEYS",
          "locked.allowed_origins", "BROWSER_MCP_ALLOWED_ORIGINS");

  private ContractVariables() {}

  static Stream<String> of(String key) {
    return Stream.ofNullable(BY_KEY.get(key));
  }
}
