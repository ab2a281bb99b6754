package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.driver.Refusal;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a context lets every origin do without asking. */
final class Permissions {
  private Permissions() {}

  /** Grants these, and takes back any others. */
  static void grant(Session root, String context, Set<String> names, Deadline deadline) {
    root.tell("Browser.resetPermissions", CdpContext.in(context));
    for (String name : names) {
      try {
        deadline.await(add(root, context, name), "a permission");
      } catch (Refusal e) {
        throw new Failure(
            ErrorCode.UNSUPPORTED,
            "This browser cannot grant %s: %s.".formatted(name, e.reason()),
            "Leave it out of permissions.");
      }
    }
  }

  static CompletableFuture<JsonNode> add(Session root, String context, String name) {
    ObjectNode parameters = CdpContext.in(context).put("setting", "granted");
    parameters.putObject("permission").put("name", name);
    return root.ask("Browser.setPermission", parameters);
  }
}
