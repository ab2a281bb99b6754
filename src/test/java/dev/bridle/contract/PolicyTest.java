package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.contract.Keyed.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.testing.Contract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What of policy and the journal needs a page. {@code action.PolicySettingsTest} has the rest. */
@Tag(Contract.ABOVE_THE_PORT)
class PolicyTest extends Contract {
  @Test
  void aReadOnlyCallerLooksAndTouchesNothing() {
    site.page("index", "<p>Hello <input id=q> <button id=b>Go</button>");
    var reader = Keyed.with(agent, new Grant.Tools(null, List.of(), true, false, true));
    reader.call("navigate", "url", site.url("index"));
    assertThat(
            reader.call(
                "batch",
                "steps",
                List.of(step("expect", "text", "Hello"), step("tabs"), step("read"))))
        .contains("Hello");

    reader.refused(BLOCKED, "click", "target", "#b");
    reader.refused(BLOCKED, "fill", "target", "#q", "value", "x");
    reader.refused(BLOCKED, "expect", "script", "$('b').click()");
    reader.refused(BLOCKED, "screenshot", "path", "page.png");
    reader.refused(BLOCKED, "pdf", "path", "page.pdf");
    reader.refused(BLOCKED, "dialog", "action", "accept");
    reader.refused(BLOCKED, "session", "action", "forget");
    assertThat(
            reader.refused(
                BLOCKED, "batch", "steps", List.of(step("read"), step("click", "target", "#b"))))
        .contains("Step 2", "none ran", "read-only");
    page.clicked();
  }

  @Test
  void theJournalHasEveryStepAndNoPassword() {
    open("<input id=u><input id=p type=password><button id=b>Buy</button>");
    agent.call("fill", "fields", Map.of("#u", "ada", "#p", "first-hunter"));
    agent.call("batch", "steps", List.of(step("type", "target", "#p", "text", "second-hunter")));
    agent.refused(ErrorCode.NOT_FOUND, "fill", "target", "#none", "value", "third-hunter");
    Keyed.confirming(agent).call("click", "target", "#b", "confirmed", true);

    List<JsonNode> entries =
        agent.fields("journal").path("entries").valueStream().toList().reversed();

    assertThat(entries)
        .extracting(entry -> entry.path("tool").asString() + " " + entry.path("outcome").asString())
        .containsExactly(
            "navigate ok", "fill ok", "type ok", "batch ok", "fill NOT_FOUND", "click ok");
    assertThat(entries.toString()).doesNotContain("hunter");
    assertThat(entries.get(1).path("arguments").path("fields"))
        .isEqualTo(Json.parse("{\"#u\":\"ada\",\"#p\":\"•••\"}"));
    assertThat(entries.get(1).path("whole").asBoolean()).isFalse();
    assertThat(entries.get(2).path("within").asString()).isEqualTo("batch");
    JsonNode click = entries.getLast();
    assertThat(click.propertyNames()).contains("number", "time", "caller", "ms");
    assertThat(click.path("whole").asBoolean()).isTrue();
    assertThat(click.path("url").asString()).isEqualTo(site.url("index"));
    assertThat(click.path("confirmed_by").asString()).isEqualTo("caller");
  }
}
