package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import org.junit.jupiter.api.Test;

class LogsTest extends Contract {
  @Test
  void givesConsoleMessagesNewestFirst() {
    site.document("inner", "<script>console.warn('from the frame')</script>");
    open(
        "<script>console.log('%s items', 3, {a: 1}); console.error('two\\nlines'); null.field</script><iframe src={OTHER}/inner></iframe>");

    assertThat(agent.call("logs"))
        .containsSubsequence("from the frame", "TypeError", "error \"two\\nlines\"", "3 items");
    assertThat(agent.call("logs", "filter", "ITEMS"))
        .startsWith("1 message")
        .doesNotContain("TypeError");
  }

  @Test
  void givesRequestsAndTheirBodies() {
    site.handle(
        "api", request -> request.contentType("application/json").result("{\"name\":\"Zoë\"}"));
    open("<script>fetch('api', {method: 'POST'}).then((r) => r.text()); fetch('missing')</script>");

    assertThat(agent.call("logs", "kind", "network", "filter", "failed"))
        .startsWith("1 request")
        .contains("/missing", "404");
    String line =
        agent.fields("logs", "kind", "network", "filter", "/api").at("/entries/0").asString();
    assertThat(line).contains("POST", "200");
    assertThat(agent.call("logs", "id", line.substring(0, line.indexOf(' '))))
        .endsWith("{\"name\":\"Zoë\"}");
    agent.refused(NOT_FOUND, "logs", "id", "9999");
  }

  @Test
  void aFloodIsBoundedAndSaysSo() {
    open("<script>for (let i = 0; i < 1500; i++) console.log('Entry ' + i + '.')</script>");

    assertThat(agent.call("logs")).startsWith("1000 messages").contains("Entry 1499.", "500 older");
    assertThat(agent.call("logs", "filter", "Entry 499.")).startsWith("0 messages");
  }
}
