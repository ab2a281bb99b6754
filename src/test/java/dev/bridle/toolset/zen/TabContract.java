package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Eventually;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Tabs and sessions. */
interface TabContract extends Stage {
  @Test
  default void tabsGoByNameLabelOrTargetId() {
    site().page("second", "<h1>Second</h1>");
    JsonNode first =
        open("<h1>First</h1><a href=second>Next</a><a id=pop href=second target=_blank>Pop</a>");
    assertThat(first.propertyNames())
        .containsExactly("id", "targetId", "label", "url", "title", "active");
    assertThat(first.path("id").asString()).matches("t\\d+");
    String next = zen().ref("Next");

    JsonNode docs = zen().call("tab_new", "url", site().url("second"), "label", "docs");
    assertThat(zen().call("tab_list").path("tabs"))
        .contains(docs, ((ObjectNode) first.deepCopy()).put("active", false));
    Stream.of("docs", "t7", "firefox:1")
        .forEach(label -> zen().refused("INVALID_ARGUMENT", "tab_new", "label", label));
    zen().refused("STALE_REF", "click", "selector", next);
    assertThat(zen().call("tab_switch", "tab", first.path("targetId").asString())).isEqualTo(first);
    zen().refused("STALE_REF", "click", "selector", next);

    zen().call("click", "selector", "#pop");
    assertThat(textOf("h1")).isEqualTo("First");
    assertThat(zen().call("click", "selector", "a", "newTab", true).path("url").asString())
        .isEqualTo(site().url("second"));
    assertThat(textOf("h1")).isEqualTo("Second");
    zen().call("tab_close");
    assertThat(zen().call("tab_switch", "tab", "docs")).isEqualTo(docs);
    assertThat(zen().call("tab_close", "tab", first.path("id").asString()).path("closed"))
        .isEqualTo(first.path("id"));
    zen().refused("INVALID_ARGUMENT", "tab_switch", "tab", first.path("id").asString());
    assertThat(zen().call("window_new").path("url").asString()).isEqualTo("about:blank");
    assertThat(zen().text("get_url")).isEqualTo("about:blank");
  }

  @Test
  default void aSessionWhoseTabClosesGoesToNoOtherUnasked() {
    site().page("popup", "<button onclick='setTimeout(() => window.close(), 1500)'>Done</button>");
    open("<a href=popup target=_blank>Log in</a>");
    zen().call("click", "selector", "a");
    Eventually.passes(() ->
        assertThat(zen().call("tab_list").findValuesAsString("url")).contains(site().url("popup")));
    JsonNode popup =
        zen()
            .call("tab_list")
            .path("tabs")
            .valueStream()
            .filter(tab -> tab.path("url").asString().endsWith("popup"))
            .findAny()
            .orElseThrow();
    zen().call("tab_switch", "tab", popup.path("id").asString());
    zen().call("click", "selector", "button");

    zen().refused("TAB_GONE", "wait_for_text", "text", "Never");
    zen().refused("TAB_GONE", "click", "selector", "button");
    assertThat(zen().call("open", "url", site().url("index")).path("url").asString())
        .isEqualTo(site().url("index"));
  }

  @Test
  default void eachNamedSessionHasItsOwnCookies() {
    site()
        .handle(
            "login",
            request -> request.cookie(site().token(), request.queryParam("as")).html("<p>In"))
        .handle("who", request -> request.html("<p>" + request.cookie(site().token())));
    zen().call("tab_new", "url", site().url("login?as=user"));
    zen().call("open", "url", site().url("login?as=ada"), "session", "work");

    assertThat(zen().text("read", "url", site().url("who"), "session", "default"))
        .isEqualTo("user");
    assertThat(zen().text("read", "url", site().url("who"), "session", "work")).isEqualTo("ada");
    assertThat(
            zen().text("read", "url", site().url("who"), "session", "work", "namespace", "other"))
        .isEqualTo("null");
    assertThat(zen().call("tab_list", "session", "work").path("tabs")).hasSize(1);

    assertThat(zen().call("close", "session", "work"))
        .hasToString("{\"closed\":true,\"scope\":\"session\"}");
    assertThat(zen().text("read", "url", site().url("who"), "session", "work")).isEqualTo("null");
    assertThat(textOf("p")).isEqualTo("user");
    assertThat(zen().call("close", "all", true).path("scope").asString()).isEqualTo("all");
    assertThat(zen().text("get_url", "session", "work")).isEqualTo("about:blank");
  }
}
