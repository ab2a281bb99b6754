package dev.bridle.config;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * The variables of selenium-flow's deployments, which have no prefix. Any project may have a {@code
 * PORT} or a {@code REDIS_URL} of its own, so they count only under the workspace toolset or in
 * Bridle's image.
 */
public final class PlainVariables {
  /** The keys that have one. */
  public static final List<String> KEYS =
      List.of(
          """
          config_file transport host port log_level route_prefix public_base_url link_ttl auth.token
          grid.url grid.console_url workspace.store workspace.ttl
          session.browser session.width session.height session.page_load_timeout
          session.script_timeout
          redis.url redis.username redis.password redis.host redis.port redis.db redis.ssl
          redis.prefix data.dir secrets.dirs capture.ttl
          recording.enabled recording.dir recording.wait recording.watch recording.poll
          recording.settle
          oidc.issuer oidc.audience oidc.jwks_uri oidc.client_id oidc.roles oidc.admin_roles
          oidc.roles_claim mcp.skill mcp.apps security.frame_ancestors
          """
              .split("[ \n]"));

  /** Keys of that product's earlier versions, and what took their place. */
  static final Map<String, String> RETIRED =
      Map.of(
          "flow.data_dir", "data.dir",
          "session.store", "workspace.store",
          "session.ttl", "workspace.ttl");

  private PlainVariables() {}

  public static boolean areRead(Settings settings) {
    return settings.get(Keys.IN_IMAGE) || settings.get(Keys.TOOLSET).equals("workspace");
  }

  public static String nameOf(String key) {
    return key.replace('.', '_').toUpperCase(Locale.ROOT);
  }

  /** Those that gave a setting its value. */
  public static List<String> used(Settings settings) {
    return Keys.all().stream()
        .filter(setting -> settings.source(setting).orElse("").equals(source(setting.key())))
        .map(setting -> nameOf(setting.key()))
        .toList();
  }

  static boolean isSetting(String variable, Settings settings) {
    return areRead(settings)
        && KEYS.stream().map(PlainVariables::nameOf).anyMatch(variable::equals);
  }

  /** Fails for a retired one, whose value would otherwise be lost without a word. */
  static List<Given> read(Map<String, String> environment) {
    for (String key : RETIRED.keySet()) {
      if (!environment.getOrDefault(nameOf(key), "").isBlank()) {
        throw retired(key, source(key));
      }
    }
    List<Given> values = new ArrayList<>();
    for (Setting<?> setting : Keys.all()) {
      String variable = nameOf(setting.key());
      if (KEYS.contains(setting.key()) && Environment.isSet(variable, environment)) {
        values.add(
            new Given(
                setting,
                environment.getOrDefault(variable, ""),
                source(setting.key()),
                Path.of("").toAbsolutePath()));
      }
    }
    return values;
  }

  /** Those deployments leave a value blank to mean that it is not set. */
  static boolean isLeftBlank(Given given) {
    return given.text().isBlank() && KEYS.contains(given.setting().key());
  }

  static InvalidSetting retired(String key, String source) {
    String successor = RETIRED.getOrDefault(key, key);
    return new InvalidSetting(
        "%s is retired (from %s).".formatted(key, source),
        "Use %s in its place, or %s in the file.".formatted(nameOf(successor), successor));
  }

  private static String source(String key) {
    return "the variable " + nameOf(key);
  }
}
