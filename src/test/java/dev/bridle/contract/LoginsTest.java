package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a workspace's next browser has of the last one's cookies and storage. */
@Tag(Contract.ABOVE_THE_PORT)
class LoginsTest extends Contract {
  private static final String HELPERS =
      "<script>" + Site.resourceText("pages/stored.js") + "</script>";

  /** What the page's first script found. */
  private static final String SHOW =
      HELPERS
          + "<p id=p></p><script>first = stored(); first.then((text) => p.textContent = text)</script>";

  @BeforeEach
  void offerAPageThatShowsItsStorage() {
    site.page("show", SHOW);
  }

  @Test
  void saysOnceThatWithMuchStorageAReplyDoesNotWaitForTheSaving() {
    open(
        "<button id=go onclick=\"localStorage.big = 'x'.repeat(150_000) + Math.random()\">Go</button>");

    Eventually.passes(
        () -> assertThat(agent.call("click", "target", "#go")).contains("a crash can lose"));
    assertThat(agent.call("click", "target", "#go")).doesNotContain("a crash can lose");
  }

  @Test
  void everyKindIsThereBeforeThePagesFirstScriptAndLeavesNoTrace() {
    List<String> cookies = new CopyOnWriteArrayList<>();
    site.handle(
        "login",
        request -> {
          request.res().addHeader("Set-Cookie", "hidden=1; HttpOnly; Path=/");
          request
              .res()
              .addHeader("Set-Cookie", "__Host-id=2; Secure; Path=/; SameSite=Strict; Max-Age=900");
          request.redirect("seen");
        });
    site.handle(
        "seen",
        request -> {
          cookies.add(request.cookie("hidden") + " " + request.cookie("__Host-id"));
          request.header("Cache-Control", "no-store").html("<link rel=icon href=data:,>" + SHOW);
        });
    agent.call("navigate", "url", site.otherUrl("login"));
    run("localStorage.a = 'L'; sessionStorage.b = 'S'; await put('D')");
    cookies.clear();

    agent.call("session", "action", "close");

    assertThat(agent.call("snapshot"))
        .contains("Reopened")
        .doesNotContain("restored", "opened tab");
    assertThat(run("return first")).isEqualTo("\"a=L b=S D __Host-id=2\"");
    assertThat(cookies).containsExactly("1 2");
    assertThat(agent.call("logs", "kind", "network")).contains("/seen").doesNotContain("backstage");
    assertThat(agent.fields("tabs").path("tabs")).hasSize(1);
    assertThat(agent.call("navigate", "url", "back")).contains("about:blank");
    assertThat(agent.failure("navigate", "url", "back").text()).contains("no earlier page");
  }

  @Test
  void aPageThatStoresAndLeavesAtOnceLosesNothing() {
    site.document(
        "callback",
        HELPERS
            + "<script>const kept = localStorage; sessionStorage.b = 'S';"
            + " put('D').then(() => { kept.a = 'L'; location.replace('{HOME}/show') })</script>");
    agent.call("navigate", "url", site.otherUrl("callback"));
    agent.call("expect", "url", site.url("show"));

    agent.call("session", "action", "close");

    assertThat(shownAt(site.url("show"))).isEqualTo("\"\"");
    assertThat(shownAt(site.otherUrl("show"))).isEqualTo("\"a=L b=S D\"");
  }

  @Test
  void aFramesStorageComesBackToTheFrame() {
    site.page(
        "store",
        HELPERS
            + "<script>localStorage.a = 'F'; put('FD').then(() => document.body.append('Done'))</script><body>");
    open("<iframe src='{OTHER}/store'></iframe>");
    agent.call("expect", "text", "Done");
    agent.call("session", "action", "close");

    open("<iframe src='{OTHER}/show'></iframe>");

    agent.call("expect", "text", "a=F FD");
  }

  @Test
  void aPartitionedCookieStaysInItsPartition() {
    site.page(
        "set",
        "<p>Set",
        Map.of("Set-Cookie", "chip=1; Secure; SameSite=None; Partitioned; Path=/"));
    site.handle(
        "who",
        request ->
            request.header("Cache-Control", "no-store").html("<p>Chip " + request.cookie("chip")));
    open("<iframe src='{OTHER}/set'></iframe>");
    agent.call("expect", "text", "Set");
    // Bridle's Firefox has one jar, with no partitions.
    String outside = driver.isFirefox() ? "Chip 1" : "Chip null";
    assertThat(agent.call("navigate", "url", site.otherUrl("who"))).contains(outside);
    agent.call("session", "action", "close");

    open("<iframe src='{OTHER}/who'></iframe>");

    agent.call("expect", "text", "Chip 1");
    assertThat(agent.call("navigate", "url", site.otherUrl("who"))).contains(outside);
  }

  @Test
  void aLogOutIsNeverUndone() {
    shownAt(site.url("show"));
    run(
        "document.cookie = 'user=ada'; localStorage.a = 'L'; sessionStorage.b = 'S'; await put('D')");
    agent.call("session", "action", "close");
    assertThat(shownAt(site.url("show"))).isEqualTo("\"a=L b=S D user=ada\"");

    run(
        "document.cookie = 'user=; max-age=0'; delete localStorage.a; sessionStorage.clear();"
            + " await done(indexedDB.deleteDatabase('app'))");

    assertThat(shownAt(site.url("show"))).isEqualTo("\"\"");
    agent.call("session", "action", "close");
    assertThat(shownAt(site.url("show"))).isEqualTo("\"\"");
  }

  @Test
  void norIsOneThatAHeaderMadeOnTheWayToAnotherSite() {
    site.handle(
        "out",
        request -> request.header("Clear-Site-Data", "\"storage\"").redirect(site.url("show")));
    shownAt(site.otherUrl("show"));
    run("localStorage.a = 'L'; await put('D')");
    assertThat(agent.call("logins")).contains("localhost: 1 storage item, 1 database");

    agent.call("navigate", "url", site.otherUrl("out"));
    agent.call("session", "action", "close");

    assertThat(shownAt(site.otherUrl("show"))).isEqualTo("\"\"");
  }

  @Test
  void aDatabaseKeepsItsShapeAndItsValues() {
    site.document(
        "zoo",
        "<script>"
            + Site.resourceText("pages/stored.js")
            + Site.resourceText("pages/zoo.js")
            + "</script>");
    agent.call("navigate", "url", site.url("zoo"));
    String before = run("await stock(); return census()");
    assertThat(before).contains("Date", "Map", "Blob", "File", "CryptoKey", "cycle", "multiEntry");

    assertThat(agent.call("session", "action", "close")).doesNotContain("IndexedDB");

    assertThat(run("return census()")).isEqualTo(before);
  }

  @Test
  void saysWhatItCannotSaveAndKeepsTheRest() {
    shownAt(site.url("show"));
    run("await put('old', 'huge')");
    agent.call("logins");
    run(
        "await put('x'.repeat(2_100_000), 'huge'); await put('D');"
            + " await put(await crypto.subtle.generateKey({name: 'AES-GCM', length: 128}, false, ['encrypt']), 'keys')");

    agent.call("session", "action", "close");

    assertThat(String.join("\n", agent.replies()))
        .containsPattern("\"huge\" of .* is too large to save")
        .containsPattern("\"keys\" of .* without records that no script can copy");
    assertThat(
            run(
                "return [await first, (await indexedDB.databases()).map((each) => each.name).sort()]"))
        .isEqualTo("[\"D\",[\"app\",\"keys\"]]");
  }

  @Test
  void aServiceWorkerIsNotWokenToReadItsSite() {
    List<String> heard = new CopyOnWriteArrayList<>();
    site.handle("heard", request -> heard.add(request.queryParam("url")));
    site.handle(
        "worker.js",
        request ->
            request
                .contentType("text/javascript")
                .header("Service-Worker-Allowed", "/")
                .result(
                    "onfetch = (event) => event.waitUntil(fetch('heard?url=' + event.request.url));"
                        + Site.resourceText("pages/stored.js")
                        + "onmessage = (event) => put('W', 'work').then(() => event.source.postMessage(0))"));
    shownAt(site.otherUrl("show"));
    run(
        "await navigator.serviceWorker.register('worker.js', {scope: '/'});"
            + " (await navigator.serviceWorker.ready).active.postMessage(0);"
            + " await new Promise((resolve) => navigator.serviceWorker.onmessage = resolve)");
    Eventually.passes(() -> assertThat(agent.call("logins")).contains("1 database"));
    site.document(
        "callback",
        HELPERS + "<script>put('D').then(() => location.replace('{HOME}/show'))</script>");
    agent.call("navigate", "url", site.otherUrl("callback"));
    agent.call("expect", "url", site.url("show"));

    agent.call("session", "action", "close");

    // Gap.STORAGE_BEHIND_A_WORKER, unless the page was read before it left.
    boolean missed =
        driver.isFirefox()
            && agent.replies().stream()
                .anyMatch(reply -> reply.matches("(?s).*\\[Bridle] The latest.*"));
    assertThat(shownAt(site.otherUrl("show"))).isEqualTo(missed ? "\"\"" : "\"D\"");
    assertThat(run("return get('work')")).isEqualTo("\"W\"");
    assertThat(heard).isNotEmpty().noneMatch(url -> url.contains("backstage"));
  }

  private String shownAt(String url) {
    agent.call("navigate", "url", url);
    return run("return first");
  }

  private String run(String script) {
    return agent
        .call("evaluate", "script", script, "max_tokens", 10_000)
        .lines()
        .findFirst()
        .orElseThrow();
  }
}
