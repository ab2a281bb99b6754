package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.CONFIRMATION_REQUIRED;
import static dev.bridle.contract.Keyed.step;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag(Contract.ABOVE_THE_PORT)
class ConfirmationTest extends Contract {
  private static final String FORM =
      """
      <form onsubmit="report('sent', $('q').value); return false"><input id=q aria-label=Query>
        <button id=go>Go</button> <button id=help type=button>Help</button></form>\
      """;

  private Keyed careful;

  @BeforeEach
  void requireConfirmation() {
    careful = Keyed.confirming(agent);
  }

  @Test
  void aClickIsJudgedByWhatWouldGetIt() {
    site.page("inner", "<button id=far>Transfer funds</button>");
    open(
        FORM
            + """
            <button id=a style="position: fixed; left: 0; top: 300px; width: 99px; height: 40px"><b id=in>x</b> DELETE</button>
            <span id=b onclick="">Place  order</span> <button id=c aria-label="Pay">$</button>
            <button id=d aria-label="Next">Publish</button> <label id=e for=go>Onward</label>
            <div id=card style="padding: 20px">Card</div><div id=bin style="padding: 20px">Remove</div>
            <button id=fine>Bookmarks and payments</button> <label><input id=news type=checkbox>Send me news</label>
            <iframe src="{OTHER}/inner"></iframe>\
            """);
    for (String target : List.of("#go", "#in", "#b", "#c", "#d", "#e", "#far")) {
      careful.refused(CONFIRMATION_REQUIRED, "click", "target", target);
    }
    assertThat(careful.refused(CONFIRMATION_REQUIRED, "click", "x", 50, "y", 320))
        .contains("button \"x DELETE\"", "confirmed: true");
    careful.refused(CONFIRMATION_REQUIRED, "drag", "target", "#a", "by_x", 1);
    careful.refused(CONFIRMATION_REQUIRED, "drag", "target", "#card", "to", "#bin");
    careful.refused(CONFIRMATION_REQUIRED, "upload", "target", "#a", "text", "x");
    page.clicked();

    careful.call("click", "target", "#help");
    careful.call("click", "target", "#fine");
    careful.call("fill", "target", "#news", "value", true);
    careful.call("click", "target", "#c", "confirmed", true);
    page.clicked("help", "fine", "news", "c");
  }

  @Test
  void soIsAKey() {
    open(
        FORM
            + """
            <div><div><textarea id=chat></textarea><button>Send</button></div></div>
            <section><textarea id=notes></textarea><button>Bold</button></section><button id=del accesskey=d>Delete</button>\
            """);
    careful.refused(CONFIRMATION_REQUIRED, "type", "target", "#q", "text", "once\n");
    page.holds("q", "");
    careful.refused(CONFIRMATION_REQUIRED, "fill", "target", "#q", "value", "tea", "submit", true);
    careful.refused(CONFIRMATION_REQUIRED, "press", "key", "Enter");
    careful.refused(CONFIRMATION_REQUIRED, "type", "target", "#q", "text", "\t ");
    careful.refused(CONFIRMATION_REQUIRED, "press", "key", "Space", "target", "#del");
    careful.refused(CONFIRMATION_REQUIRED, "press", "key", "Alt+d");
    careful.refused(CONFIRMATION_REQUIRED, "press", "key", "Enter", "target", "#chat");
    page.never("sent");
    page.clicked();

    careful.call("type", "target", "#notes", "text", "a b\nc");
    careful.call("type", "target", "#q", "text", "pot\n", "confirmed", true);
    page.sawOnly("sent", "teapot");
  }

  @Test
  void scriptsAndDialogsAreConfirmedInABatchToo() {
    open("<button id=b onclick=\"report('sure', confirm('Sure?'))\">Tidy</button>");
    careful.refused(CONFIRMATION_REQUIRED, "evaluate", "script", "report('ran')");
    careful.refused(CONFIRMATION_REQUIRED, "expect", "script", "report('ran')");
    var steps = List.of(step("click", "target", "#b"), step("dialog", "action", "accept"));
    assertThat(careful.refused(CONFIRMATION_REQUIRED, "batch", "steps", steps))
        .contains("Step 2 of 2");
    careful.call("dialog", "action", "dismiss");
    careful.call("batch", "steps", steps, "confirmed", true);
    page.sawOnly("sure", "false", "true");
    page.never("ran");
  }

  @Test
  void whereAPersonCanBeAskedTheModelsWordCountsForNothing() {
    open(FORM);
    Keyed refused = careful.asking(_ -> Optional.of(completedFuture(false)));
    refused.refused(BLOCKED, "click", "target", "#go", "confirmed", true);
    page.never("sent");
  }

  @Test
  void aPersonMayTakeLongerThanTheCallHas() {
    open(FORM);
    careful
        .asking(_ ->
            Optional.of(
                new CompletableFuture<Boolean>().completeOnTimeout(true, 2500, MILLISECONDS)))
        .call("click", "target", "#go", "timeout_ms", 2400);
    page.sawOnly("sent", "");
  }

  @Test
  void anApprovalIsForTheControlThatWasShown() {
    open(
        "<p>Invoice 7 <button id=b>Pay $5</button><script>cues.raise = () => $('b').textContent = 'Pay $500'</script>");
    List<String> questions = new ArrayList<>();
    Keyed asked =
        careful.asking(question -> {
          questions.add(question);
          page.cue("raise");
          return Optional.of(completedFuture(questions.size() == 1));
        });
    asked.refused(BLOCKED, "click", "target", "#b");
    assertThat(questions).hasSize(2);
    assertThat(questions.getFirst()).contains("\"Pay $5\"", "Invoice 7", site.url("index"));
    assertThat(questions.getLast()).contains("\"Pay $500\"");
    page.clicked();
  }
}
