package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Our tabs in a person's own context: those that we opened, and those that they opened in turn. Any
 * other is let go as it comes, with nothing set and no script run.
 */
final class BorrowedContext extends CdpContext {
  private final Session root;
  private final boolean inUseByPerson;
  private final Set<String> ordered = ConcurrentHashMap.newKeySet();

  BorrowedContext(CdpBrowser browser, Session root, ContextOptions options, String product) {
    super(browser, root, USUAL_CONTEXT, options, product);
    this.root = root;
    this.inUseByPerson = browser instanceof BorrowedBrowser;
  }

  @Override
  public boolean isBorrowed() {
    return true;
  }

  @Override
  public void refuseDownloads(Deadline deadline) {
    if (!inUseByPerson) {
      super.refuseDownloads(deadline);
      return;
    }
    throw new Failure(
        ErrorCode.UNSUPPORTED,
        "Downloads cannot be closed in a person's own browser.",
        "Let Bridle start a browser, or use a Grid.");
  }

  @Override
  public void close() {
    closeTabs(List.copyOf(tabIds()));
  }

  /** The person may open a tab at the same moment, so ours is known only by the answer. */
  @Override
  String createTab(Deadline deadline) {
    var attached =
        root.ask("Target.createTarget", blankTab())
            .thenCompose(created -> {
              String id = created.path("targetId").asString("");
              ordered.add(id);
              var parameters = Json.object().put("targetId", id).put("flatten", true);
              return root.ask("Target.attachToTarget", parameters).thenApply(_ -> id);
            });
    return deadline.await(attached, "a new tab");
  }

  @Override
  @Nullable CdpTab take(Session session, JsonNode target) {
    boolean ours =
        ordered.contains(target.path("targetId").asString(""))
            || tab(target.path("openerId").asString("")).isPresent();
    if (ours && isPage(target)) {
      return super.take(session, target);
    }
    root.release(session);
    return null;
  }

  @Override
  boolean isExpected(JsonNode target) {
    return ordered.remove(target.path("targetId").asString(""));
  }

  /** A browser ends with its last tab, so it is first given another if ours are all that it has. */
  @Override
  void closeTabs(List<String> ids) {
    var _ =
        root.ask("Target.getTargets")
            .thenAccept(answer -> {
              boolean hasOthers =
                  answer
                      .path("targetInfos")
                      .valueStream()
                      .anyMatch(
                          it -> isPage(it) && tab(it.path("targetId").asString("")).isEmpty());
              if (!hasOthers && !ids.isEmpty()) {
                root.tell("Target.createTarget", blankTab());
              }
              super.closeTabs(ids);
            });
  }

  private static ObjectNode blankTab() {
    return Json.object().put("url", "about:blank").put("background", true);
  }
}
