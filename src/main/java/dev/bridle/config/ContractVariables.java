package dev.bridle.config;

import java.util.Map;
import java.util.stream.Stream;

/** Variables that deployments of other products already set. Bridle's own name beats each. */
final class ContractVariables {
  private static final Map<String, String> BY_KEY =
      Map.ofEntries(
          Map.entry("locked.api_keys", "BROWSER_MCP_API_KEYS"),
          Map.entry("locked.allowed_origins", "BROWSER_MCP_ALLOWED_ORIGINS"),
          Map.entry("profiles.headless", "BROWSER_HEADLESS"),
          Map.entry("profiles.width", "BROWSER_VIEWPORT_WIDTH"),
          Map.entry("profiles.height", "BROWSER_VIEWPORT_HEIGHT"),
          Map.entry("profiles.idle", "BROWSER_DEFAULT_IDLE_TIMEOUT_MS"),
          Map.entry("profiles.lifetime", "BROWSER_DEFAULT_MAX_LIFETIME_MS"),
          Map.entry("profiles.action_timeout", "BROWSER_DEFAULT_ACTION_TIMEOUT_MS"),
          Map.entry("profiles.navigation_timeout", "BROWSER_DEFAULT_NAVIGATION_TIMEOUT_MS"),
          Map.entry("profiles.block_private", "BROWSER_BLOCK_PRIVATE_NETWORK"),
          Map.entry("profiles.pool", "BROWSER_DEFAULT_MAX_CONCURRENT"),
          Map.entry("profiles.reaper", "BROWSER_REAPER_INTERVAL_MS"),
          Map.entry("profiles.bucket", "BROWSER_DEFAULT_ARTIFACT_BUCKET"));

  private ContractVariables() {}

  static Stream<String> of(String key) {
    return Stream.ofNullable(BY_KEY.get(key));
  }
}
