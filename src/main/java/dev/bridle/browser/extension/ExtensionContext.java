package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Cookie;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.ListedTab;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's tabs in a person's browser: among their own, or in a container. */
final class ExtensionContext implements BrowserContext {
  private final Link link;
  private final int id;
  private final AtomicBoolean closed = new AtomicBoolean();
  private final CompletableFuture<Boolean> left = new CompletableFuture<>();
  private volatile BiConsumer<BrowserTab, TabEvent> listener = (_, _) -> {};

  ExtensionContext(Link link, int id) {
    this.link = link;
    this.id = id;
  }

  /** Refuses, by name, each option that would need a browser of Bridle's own. */
  static void requirePlain(ContextOptions options) {
    if (options.isSealed()) {
      throw Gap.NETWORK_RULES.refusal(ErrorCode.BLOCKED);
    }
    ContextOptions.Screen screen = options.screen();
    ContextOptions.Persona persona = options.persona();
    ContextOptions.Network network = options.network();
    Settings usual = Settings.defaults();
    Map<String, Boolean> given = new TreeMap<>();
    given.put(
        "viewport",
        !screen.viewport().equals(new Size(usual.get(Keys.WIDTH), usual.get(Keys.HEIGHT))));
    given.put("scale", screen.scale() != 1);
    given.put("mobile", screen.mobile());
    given.put("touch", screen.touch());
    given.put("user_agent", persona.userAgent() != null);
    given.put("locale", persona.locale() != null);
    given.put("time_zone", persona.timeZone() != null);
    given.put("color_scheme", persona.colorScheme() != null);
    given.put("geolocation", persona.position() != null);
    given.put("permissions", !persona.permissions().isEmpty());
    given.put("headers", !network.headers().isEmpty());
    given.put("credentials", network.login() != null);
    given.put("proxy", network.proxy() != null);
    given.put("ignore_certificate_errors", network.ignoreCertificateErrors());
    given.put("block_images", network.blockImages());
    given.put("block_media", network.blockMedia());
    given.values().removeIf(set -> !set);
    if (!given.isEmpty()) {
      throw Gap.OPTIONS.refusal(String.join(", ", given.keySet()));
    }
  }

  void open(@Nullable String container, Duration shortTimer, Deadline deadline) {
    ObjectNode order =
        about().put("container", container).put("shortTimerMs", shortTimer.toMillis());
    link.ask("openContext", order, deadline);
  }

  int id() {
    return id;
  }

  Link link() {
    return link;
  }

  /** Done once the extension has closed what was ours. */
  CompletableFuture<Boolean> left() {
    return left;
  }

  void emit(BrowserTab tab, TabEvent event) {
    listener.accept(tab, event);
  }

  @Override
  public void listen(BiConsumer<BrowserTab, TabEvent> listener) {
    this.listener = listener;
  }

  @Override
  public BrowserTab newTab(Deadline deadline) {
    return link.tab(link.ask("newTab", about(), deadline).asInt()).orElseThrow(Refusals::tabGone);
  }

  @Override
  public List<ListedTab> listTabs(Deadline deadline) {
    return link.ask("listTabs", about(), deadline)
        .valueStream()
        .map(tab ->
            new ListedTab(
                tab.path("id").asString(),
                tab.path("url").asString(""),
                tab.path("title").asString(""),
                tab.path("active").asBoolean(false)))
        .toList();
  }

  @Override
  public BrowserTab adopt(String tab, Deadline deadline) {
    int number = tab.matches("[0-9]{1,9}") ? Integer.parseInt(tab) : -1;
    link.ask("adopt", about().put("tab", number), deadline);
    return link.tab(number).orElseThrow(Refusals::tabGone);
  }

  @Override
  public void configure(ContextOptions options, Deadline deadline) {
    requirePlain(options);
  }

  @Override
  public void intercept(@Nullable Interceptor interceptor, Deadline deadline) {
    if (interceptor != null) {
      throw Gap.INTERCEPTION.refusal();
    }
  }

  @Override
  public void refuseDownloads(Deadline deadline) {
    throw Gap.DOWNLOADS.refusal();
  }

  @Override
  public List<Cookie> cookies(Deadline deadline) {
    return link.ask("cookies", about(), deadline).valueStream().map(Cookies::read).toList();
  }

  @Override
  public void addCookies(List<Cookie> cookies, Deadline deadline) {
    ObjectNode order = about();
    order.putArray("all").addAll(cookies.stream().map(Cookies::write).toList());
    link.ask("addCookies", order, deadline);
  }

  @Override
  public String product() {
    return link.product() + " (attached)";
  }

  @Override
  public boolean isHeaded() {
    return true;
  }

  @Override
  public boolean isConnected() {
    return link.isOpen();
  }

  @Override
  public boolean checkHealth(Deadline deadline) {
    if (!deadline.finishes(link.send("ping", Json.object(), deadline))) {
      link.drop();
      return false;
    }
    return link.isOpen();
  }

  /** A container too, since it is in a person's browser, where no login is saved or restored. */
  @Override
  public boolean isBorrowed() {
    return true;
  }

  @Override
  public void close() {
    if (!closed.getAndSet(true)) {
      var _ =
          link.tell("closeContext", about())
              .whenComplete((_, _) -> {
                link.forget(this);
                left.complete(true);
              });
    }
  }

  private ObjectNode about() {
    return Json.object().put("context", id);
  }
}
