package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.LIMIT_EXCEEDED;
import static dev.bridle.base.ErrorCode.SCRIPT_ERROR;
import static dev.bridle.base.ErrorCode.TIMEOUT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.text.RealTokens;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class EvaluateTest extends Contract {
  @Test
  void theFirstLineIsTheResultAsJson() {
    open("<p id=p>Text</p><script>let own = 'page'</script>");

    var softly = new SoftAssertions();
    for (String row :
        """
        1 + 1; ==> 2
        1 + 1; // Two ==> 2
        own // A comment ==> "page"
        {a: [1, null, 'x\\ny']} ==> {"a":[1,null,"x\\ny"]}
        const a = 2; return a * 2 ==> 4
        await Promise.resolve(5) ==> 5
        new Promise((resolve) => setTimeout(resolve, 1, 'late')) ==> "late"
        () => 6 ==> 6
        undefined ==> null
        [NaN, 10n, new Date(0), new Set([1]), new Map([['k', 1]])] ==> ["NaN","10","1970-01-01T00:00:00.000Z",[1],{"k":1}]
        const a = {}; a.self = a; return a ==> {"self":"[circular]"}
        [p, window] ==> ["<p#p>","[window]"]
        JSON.parse('{"__proto__":1}') ==> {"__proto__":1}
        '\\ud83d'.length + '😀' ==> "1😀"
        """
            .lines()
            .toList()) {
      String[] parts = row.split(" ==> ", -1);
      softly.assertThat(result(parts[0])).as(parts[0]).isEqualTo(parts[1]);
    }
    softly.assertAll();
  }

  @Test
  void anErrorIsReportedAndTheScriptRunsOnce() {
    open("<script>runs = 0</script>");

    assertThat(agent.refused(SCRIPT_ERROR, "evaluate", "script", "(runs++, JSON.parse('{'))"))
        .contains("SyntaxError");
    assertThat(agent.refused(SCRIPT_ERROR, "evaluate", "script", "Promise.reject('no luck')"))
        .contains("no luck");
    assertThat(agent.refused(SCRIPT_ERROR, "evaluate", "script", "runs++ +"))
        .contains("SyntaxError");
    assertThat(result("runs")).isEqualTo("1");
    assertThat(agent.call("evaluate", "script", "const a = 1; a")).contains("no return");
  }

  @Test
  void runsWhateverThePolicyAndTheBuiltIns() {
    site.page(
        "strict",
        """
        <script nonce=page>own = 7; JSON.stringify = JSON.parse = Object.keys = Array.from = Array.prototype.map =
          Array.prototype.push = window.eval = window.Promise = window.Node = window.Element = window.Error = null</script>
        """,
        Map.of(
            "Content-Security-Policy",
            "script-src 'nonce-page'; require-trusted-types-for 'script'"));
    agent.call("navigate", "url", site.url("strict"));

    assertThat(result("({own, list: [1, {a: 2}], body: document.body})"))
        .isEqualTo("{\"own\":7,\"list\":[1,{\"a\":2}],\"body\":\"<body>\"}");
    assertThat(agent.refused(SCRIPT_ERROR, "evaluate", "script", "null.field"))
        .contains("TypeError");
  }

  @Test
  void objectsOfAnotherFrameAreUnderstood() {
    open("<iframe srcdoc='<p id=p>Inner'></iframe>");

    assertThat(result("frames[0].p")).isEqualTo("\"<p#p>\"");
    assertThat(agent.refused(SCRIPT_ERROR, "evaluate", "script", "frames[0].JSON.parse('{')"))
        .contains("SyntaxError");
  }

  @Test
  void aScriptThatNeverEndsTimesOutAndThePageSurvives() {
    open("<script>own = 1</script>");

    for (String script : List.of("while (true);", "new Promise(() => {})")) {
      agent.refused(TIMEOUT, "evaluate", "script", script);
      assertThat(result("own")).isEqualTo("1");
    }
  }

  @Test
  void aLongResultIsCutAndAnEndlessOneRefused() {
    open("<p>Page");

    assertThat(RealTokens.count(agent.call("evaluate", "script", "'word '.repeat(50000)")))
        .isLessThanOrEqualTo(2000);
    assertThat(
            agent
                .failure(
                    "evaluate",
                    "script",
                    "(function* () { for (;;) yield 1; })()",
                    "timeout_ms",
                    60_000)
                .code())
        .isEqualTo(LIMIT_EXCEEDED);
  }

  @Test
  void reportsWhatTheScriptDid() {
    site.page("next", "<p>Arrived");
    open("<p id=p>Old");

    assertThat(agent.call("evaluate", "script", "p.textContent = 'New'").lines().skip(1))
        .anyMatch(line -> line.contains("New"));
    assertThat(
            agent.call("evaluate", "script", "location.href = 'next'; await new Promise(() => {})"))
        .contains("Arrived");
  }

  private String result(String script) {
    return agent.call("evaluate", "script", script).lines().findFirst().orElseThrow();
  }
}
