package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.driver.Refusal;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** What a context lets every origin do without asking. */
final class Permissions {
  private Permissions() {}

  /** Grants these, and takes back any others. */
  static void grant(Session root, String context, Set<String> names, Deadline deadline) {
    root.tell("Browser.resetPermissions", in(context));
    for (String name : names) {
      ObjectNode parameters = in(context).put("setting", "granted");
      parameters.putObject("permission").put("name", name);
      try {
        deadline.await(root.ask("Browser.setPermission", parameters), "a permission");
      } catch (Refusal e) {
        throw new Failure(
            ErrorCode.UNSUPPORTED,
            "This browser cannot grant %s: %s.".formatted(name, e.reason()),
            "Leave it out of permissions.");
      }
    }
  }

  private static ObjectNode in(String context) {
    return Json.object().put("browserContextId", context);
  }
}
