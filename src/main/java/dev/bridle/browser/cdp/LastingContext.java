package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.TabEvent.Stage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A context that connections come to and leave, several at a time.
 *
 * <p>When one leaves, Chromium undoes what it had set (size, locale, permissions, where downloads
 * go) even though others have set the same. So each has a beacon, a hidden target that ends with
 * it, and when one ends, the others set everything again.
 */
final class LastingContext extends CdpContext {
  private static final String HIDDEN = "other";

  private final CdpBrowser browser;
  private final Session root;
  private final String id;
  private final Keeper keeper;
  private final Set<String> beacons = ConcurrentHashMap.newKeySet();

  /** Tabs that we have asked to be attached to, because they were there before us. */
  private final Set<String> older = ConcurrentHashMap.newKeySet();

  private volatile ContextOptions options;
  private volatile boolean heard;
  private volatile boolean downloads = true;

  LastingContext(
      CdpBrowser browser,
      Session root,
      String id,
      Keeper keeper,
      ContextOptions options,
      String product) {
    super(browser, root, id, options, product);
    this.browser = browser;
    this.root = root;
    this.id = id;
    this.keeper = keeper;
    this.options = options;
  }

  void join(Deadline deadline) {
    keeper.attach();
    ObjectNode beacon = Json.object().put("url", "about:blank").put("background", true);
    var _ = attachToAll(target -> target.path("type").asString("").equals(HIDDEN));
    root.tell("Target.createTarget", beacon.put("hidden", true));
    browser.directDownloads(id, downloads);
    Set<String> permissions = options.persona().permissions();
    if (!permissions.isEmpty()) {
      Permissions.grant(root, id, permissions, deadline);
    }
  }

  Keeper keeper() {
    return keeper;
  }

  @Override
  public Optional<String> address() {
    return Optional.of(id + " " + keeper.targetId());
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    super.listen(listener);
    heard = true;
  }

  @Override
  public List<BrowserTab> existingTabs(Deadline deadline) {
    List<String> ids =
        deadline.await(attachToAll(target -> isOurs(target) && isPage(target)), "the tabs");
    // On the connection's thread, so that a dialog's end cannot overtake it.
    var replayed =
        keeper
            .dialogs()
            .thenAccept(dialogs ->
                dialogs.forEachEntry((of, event) -> tab(of).ifPresent(t -> t.replayDialog(event))));
    deadline.await(replayed, "the tabs");
    targets().attachWorkers();
    return ids.stream().<BrowserTab>flatMap(each -> tab(each).stream()).toList();
  }

  @Override
  public void configure(ContextOptions wanted, Deadline deadline) {
    super.configure(wanted, deadline);
    boolean resized = !wanted.viewport().equals(options.viewport());
    options = wanted;
    if (resized) {
      tabIds().forEach(this::fitWindow);
    }
  }

  @Override
  public void refuseDownloads(Deadline deadline) {
    downloads = false;
    super.refuseDownloads(deadline);
  }

  /** What we have set ends with the connection. */
  @Override
  public void detach() {}

  @Override
  public void close() {
    keeper.close();
    super.close();
  }

  @Override
  @Nullable CdpTab take(Session session, JsonNode target) {
    String targetId = target.path("targetId").asString("");
    if (keeper.is(targetId)) {
      session.tell("Runtime.runIfWaitingForDebugger");
    } else if (!isOurs(target) && target.path("type").asString("").equals(HIDDEN)) {
      beacons.add(session.id());
      session.tell("Runtime.runIfWaitingForDebugger");
    } else if (!heard || !isOurs(target) || tab(targetId).isPresent()) {
      root.release(session);
    } else {
      return takeOurs(session, target, older.contains(targetId));
    }
    return null;
  }

  private @Nullable CdpTab takeOurs(Session session, JsonNode target, boolean isOlder) {
    CdpTab tab = super.take(session, target);
    if (tab != null) {
      fitWindow(tab.id());
      String url = target.path("url").asString("");
      if (isOlder && !url.isEmpty()) {
        tab.emit(new TabEvent.Loading(tab.top(), Stage.COMMITTED, url));
      }
    }
    return tab;
  }

  @Override
  boolean isExpected(JsonNode target) {
    return older.remove(target.path("targetId").asString("")) || super.isExpected(target);
  }

  @Override
  void onDetached(Session session) {
    super.onDetached(session);
    if (beacons.remove(session.id())) {
      browser.directDownloads(id, downloads);
      targets().renew();
    }
  }

  @Override
  boolean answerOlderDialog(String tab, ObjectNode answer, Deadline deadline) {
    return keeper.answer(tab, answer, deadline);
  }

  /** Gives the ids of the targets, once each is attached or has gone. */
  private CompletableFuture<List<String>> attachToAll(Predicate<JsonNode> wanted) {
    return root.ask("Target.getTargets")
        .thenCompose(answer -> {
          List<String> ids = new ArrayList<>();
          List<CompletableFuture<?>> attached = new ArrayList<>();
          for (JsonNode target : answer.path("targetInfos")) {
            String targetId = target.path("targetId").asString("");
            if (wanted.test(target) && tab(targetId).isEmpty()) {
              ids.add(targetId);
              older.add(targetId);
              var parameters = Json.object().put("targetId", targetId).put("flatten", true);
              attached.add(root.ask("Target.attachToTarget", parameters));
            }
          }
          return CompletableFuture.allOf(attached.toArray(CompletableFuture<?>[]::new))
              .handle((_, _) -> ids);
        });
  }

  /**
   * With nobody connected, a page has the size of its window. If that is the viewport's, the page
   * keeps its layout and its scroll position. Were it smaller, frames of other sites would get no
   * clicks beyond its edge.
   */
  private void fitWindow(String tab) {
    Size size = options.viewport();
    var _ =
        root.ask("Browser.getWindowForTarget", Json.object().put("targetId", tab))
            .thenAccept(window -> {
              ObjectNode parameters = Json.object().set("windowId", window.path("windowId"));
              parameters.put("width", size.width()).put("height", size.height());
              root.tell("Browser.setContentsSize", parameters);
            });
  }

  private boolean isOurs(JsonNode target) {
    return target.path("browserContextId").asString("").equals(id);
  }
}
