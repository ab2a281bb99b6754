package dev.bridle.toolset.zen;

import dev.bridle.action.Call;
import dev.bridle.base.Json;
import dev.bridle.browser.ListedTab;
import dev.bridle.browser.TabEvent;
import dev.bridle.page.Logs;
import dev.bridle.page.Tab;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a session calls its tabs, and which one it is bound to. Only the holder of the workspace's
 * turn uses it.
 *
 * <p>The names are not the engine's, which has none for the user's tabs that it does not drive. Nor
 * does the binding move as the engine's current tab does: a call must never land in a tab that the
 * caller did not choose.
 */
final class Binding {
  private static final String TARGET = "firefox:";
  private static final Duration TITLE_TIME = Duration.ofMillis(500);

  /** Each by the browser's id of the tab. */
  private final Map<String, Integer> numbers = new HashMap<>();

  private final Map<String, String> labels = new HashMap<>();
  private final Map<Tab, Integer> consoleMarks = new WeakHashMap<>();
  private int lastNumber;
  private @Nullable Tab bound;

  /** The bound tab, which is current. Without one, the engine's choice is bound. */
  Tab tab(Call call) {
    if (bound == null) {
      return bind(call, call.browser().tab(call.deadline()));
    }
    Tab tab = find(call, bound).orElseThrow(Binding::gone);
    if (!call.tabs().current().equals(Optional.of(tab))) {
      call.tabs().select(tab);
    }
    bound = tab;
    return tab;
  }

  static Fault gone() {
    return new Fault(
        Code.TAB_GONE,
        "The tab that this session was in is closed. Use zen_browser_tab_switch or zen_browser_tab_new.");
  }

  Optional<TabEvent.DialogOpened> dialog() {
    return Optional.ofNullable(bound).flatMap(Tab::dialog);
  }

  /** Whether the session was bound to a tab that is no more. */
  boolean isLost(Call call) {
    return bound != null && find(call, bound).isEmpty();
  }

  /** Whether the bound tab is known to have been closed. Asks the browser nothing. */
  boolean isClosed() {
    return bound != null && bound.isClosed();
  }

  /** Refs are good only in the tab that was bound when they were given. */
  Tab bind(Call call, Tab tab) {
    if (!tab.equals(bound)) {
      call.tabs().dropRefs();
      // This only lets go of it, so that its dialogs are the user's to answer again.
      if (bound != null && bound.port().isPersons() && call.tabs().all().contains(bound)) {
        call.tabs().close(bound);
      }
    }
    bound = tab;
    nameOf(tab.port().id());
    return tab;
  }

  Optional<String> boundId() {
    return Optional.ofNullable(bound).map(tab -> tab.port().id());
  }

  void release(String id) {
    labels.remove(id);
    if (boundId().equals(Optional.of(id))) {
      bound = null;
    }
  }

  void label(Tab tab, String label) {
    labels.put(tab.port().id(), label);
  }

  void checkLabel(Call call, String label) {
    if (label.isBlank() || label.length() > 200 || label.matches("(?is)t\\d+|firefox:.*")) {
      throw Fault.invalid(
          "A label has 1 to 200 characters, and looks like neither t1 nor firefox:1.");
    }
    if (labels.containsValue(label)
        && list(call).stream().anyMatch(tab -> label.equals(labels.get(tab.id())))) {
      throw Fault.invalid(
          "A tab has the label " + Texts.quote(label) + " already. Choose another.");
    }
  }

  /**
   * Every tab that the session could be bound to. {@code active} is the one that it is, or would
   * be.
   */
  List<ListedTab> list(Call call) {
    Map<String, ListedTab> all = new LinkedHashMap<>();
    call.tabs().context().listTabs(call.deadline()).forEach(tab -> all.put(tab.id(), tab));
    for (Tab tab : call.tabs().all()) {
      all.computeIfAbsent(tab.port().id(), _ -> listed(call, tab));
    }
    Optional<String> active = boundId().or(() -> call.tabs().current().map(tab -> tab.port().id()));
    return all.values().stream()
        .map(tab ->
            new ListedTab(
                tab.id(),
                tab.url(),
                tab.title(),
                active.map(tab.id()::equals).orElse(tab.active())))
        .toList();
  }

  /** The browser's id of the tab with this name, label or target id. */
  String idOf(Call call, String name) {
    return list(call).stream()
        .map(ListedTab::id)
        .filter(id ->
            name.equals(nameOf(id)) || name.equals(labels.get(id)) || name.equals(TARGET + id))
        .findFirst()
        .orElseThrow(() ->
            Fault.invalid(
                "This session has no tab " + Texts.quote(name) + ". See zen_browser_tab_list."));
  }

  ObjectNode describe(Call call, Tab tab) {
    return describe(listed(call, tab));
  }

  ObjectNode describe(ListedTab tab) {
    return Json.object()
        .put("id", nameOf(tab.id()))
        .put("targetId", TARGET + tab.id())
        .put("label", labels.get(tab.id()))
        .put("url", tab.url())
        .put("title", tab.title())
        .put("active", tab.active());
  }

  String nameOf(String id) {
    return "t" + numbers.computeIfAbsent(id, _ -> ++lastNumber);
  }

  /** The messages that the tab has logged since its console was last cleared. */
  List<Logs.Message> console(Tab tab) {
    return tab.logs().messagesSince(consoleMarks.getOrDefault(tab, 0));
  }

  void clearConsole(Tab tab) {
    consoleMarks.put(tab, tab.logs().mark());
  }

  private ListedTab listed(Call call, Tab tab) {
    String title = tab.title(call.deadline().atMost(TITLE_TIME));
    return new ListedTab(tab.port().id(), tab.url(), title, tab.equals(bound));
  }

  /**
   * After a reconnection the tab is another object. A restarted browser gives ids anew, so its
   * address must fit too.
   */
  private static Optional<Tab> find(Call call, Tab tab) {
    if (call.tabs().all().contains(tab)) {
      return Optional.of(tab).filter(open -> !open.isGone());
    }
    return call.tabs().context().listTabs(call.deadline()).stream()
        .filter(listed -> listed.id().equals(tab.port().id()) && listed.url().equals(tab.url()))
        .findAny()
        .map(listed -> call.browser().adopt(listed.id(), call.deadline()));
  }
}
