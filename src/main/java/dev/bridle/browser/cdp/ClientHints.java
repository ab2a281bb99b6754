package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.UserAgent;
import java.util.Optional;
import tools.jackson.databind.node.ObjectNode;

/** The client hints that the browser named by a user agent would give. */
final class ClientHints {
  private ClientHints() {}

  /** Empty for a browser that is not built on Chromium: no other has client hints. */
  static Optional<ObjectNode> of(UserAgent agent) {
    return agent.version("Chrome").map(version -> of(agent, version));
  }

  private static ObjectNode of(UserAgent agent, String version) {
    UserAgent.Platform platform = agent.platform();
    boolean android = platform.name().equals("Android");
    ObjectNode hints =
        Json.object()
            .put("fullVersion", version)
            .put("platform", platform.name())
            .put("platformVersion", platform.version())
            .put("architecture", android ? "" : "x86")
            .put("bitness", android ? "" : "64")
            .put("model", agent.model())
            .put("mobile", agent.isMobile());
    addBrand(hints, "Chromium", version);
    agent
        .version("EdgA?")
        .ifPresentOrElse(
            edge -> addBrand(hints, "Microsoft Edge", edge),
            () -> addBrand(hints, "Google Chrome", version));
    addBrand(hints, "Not.A/Brand", "99.0.0.0");
    return hints;
  }

  private static void addBrand(ObjectNode hints, String brand, String version) {
    String major = version.replaceFirst("\\..*", "");
    hints.withArrayProperty("brands").addObject().put("brand", brand).put("version", major);
    hints
        .withArrayProperty("fullVersionList")
        .addObject()
        .put("brand", brand)
        .put("version", version);
  }
}
