package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.COVERED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What a snapshot must show, and what it must not. */
@Tag(Contract.ABOVE_THE_PORT)
class GauntletSnapshotTest extends ActingContract {
  private static final int ROWS = 3000;
  private static final String ROW =
      "<li><a id=row%1$d href=#%1$d>Invoice %1$d</a> awaits approval by accounts</li>";
  private static final String HUGE =
      IntStream.rangeClosed(1, ROWS)
          .mapToObj(ROW::formatted)
          .collect(Collectors.joining("", "<ul>", "</ul>"));

  @Test
  void modalInAriaHidden() {
    open(
        """
        <p>Settings</p><div aria-hidden="true">
          <div role="dialog" style="position: fixed; inset: 20%; background: white; border: solid">
          <p>Apply the changes?</p><button id="apply">Apply</button></div></div>
        """);
    click(agent.ref("button", "Apply"));
    page.clicked("apply");
  }

  @Test
  void behindModal() {
    open(
        """
        <button id="publish">Publish</button><dialog id="box"><button id="stay">Stay signed in</button></dialog>
          <script>cues.open = () => $('box').showModal()</script>
        """);
    String publish = agent.ref("button", "Publish");
    page.cue("open");
    assertThat(agent.find("button", "Publish")).isEmpty();
    agent.refused(COVERED, "click", "target", publish);
    click(agent.ref("button", "Stay signed in"));
    page.clicked("stay");
  }

  @Test
  void listenerOnly() {
    open(
        """
        <div>Pick a delivery</div><div id="express">Express courier</div><div>Prices include tax</div>
          <script>$('express').addEventListener('click', () => report('chosen'))</script>
        """);
    click(agent.ref("clickable", "Express courier"));
    page.clicked("express");
  }

  @Test
  void iconOnly() {
    open(
        """
        <style>#bin { display: inline-block; width: 20px; height: 20px; background: crimson; cursor: pointer }</style>
          <button>Previous</button><i id="bin"></i><button>Next</button>
          <script>$('bin').addEventListener('click', () => report('binned'))</script>
        """);
    List<Control> controls = Control.in(agent.look());
    assertThat(controls).extracting(Control::role).containsExactly("button", "clickable", "button");
    click(controls.get(1).ref());
    page.clicked("bin");
  }

  @Test
  void passwordMasked() {
    open(
        """
        <input type="password" aria-label="Current password" value="{TOKEN}">
          <input type="password" aria-label="New password" id="fresh">
        """);
    fill(agent.ref("textbox", "New password"), "plum-otter-93");
    page.holds("fresh", "plum-otter-93");
    agent.look();
    assertThat(String.join("\n", agent.replies())).doesNotContain("plum-otter-93", site.token());
  }

  @Test
  void loneSurrogate() {
    open(
        """
        <p id="preview"></p><button id="more"></button><script>
          document.title = $('preview').textContent = 'Cut short \\ud83d and \\ude00 {TOKEN}';
          $('more').textContent = 'Read more \\ud83d';
        </script>
        """);
    String snapshot = agent.look();
    assertThat(snapshot).contains(site.token());
    click(Control.in(snapshot).getFirst().ref());
    page.clicked("more");
    assertThat(agent.replies()).allMatch(UTF_8.newEncoder()::canEncode);
  }

  @Test
  void hugePage() {
    open(HUGE);
    List<Control> links =
        Control.in(agent.look()).stream().filter(control -> control.role().equals("link")).toList();
    assertThat(links)
        .extracting(Control::name)
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, ROWS).mapToObj(row -> "Invoice " + row).toList());
    click(links.getLast().ref());
    page.clicked("row" + ROWS);
  }

  @Test
  void replyBudget() {
    open(HUGE);
    assertThat(agent.look()).contains("Invoice " + ROWS);
    assertThat(agent.replies()).allSatisfy(reply -> assertThat(reply).hasSizeLessThan(12_000));
  }

  @Test
  void virtualList() {
    open(
        """
        <div id="list" role="region" aria-label="Customers" tabindex="0" style="height: 300px; overflow: auto">
          <div id="rows" style="height: 30000px; position: relative"></div></div><div style="height: 3000px"></div><script>
          const shown = new Map();
          ($('list').onscroll = () => {
            const first = Math.floor($('list').scrollTop / 30) - 10;
            for (const [n, row] of shown) if (n < first || n >= first + 30) { row.remove(); shown.delete(n); }
            for (let n = Math.max(first, 0); n < first + 30; n++) {
              if (shown.has(n)) continue;
              const row = Object.assign(document.createElement('button'), { id: 'c' + n, textContent: 'Customer ' + n });
              row.style = 'position: absolute; top: ' + n * 30 + 'px';
              shown.set(n, $('rows').appendChild(row));
            }
          })();
        </script>
        """);
    String list = agent.ref("region", "Customers");
    for (int turn = 0; turn < 20 && agent.find("button", "Customer 45").isEmpty(); turn++) {
      agent.call("scroll", "target", list, "direction", "down");
    }
    click(agent.ref("button", "Customer 45"));
    page.clicked("c45");
  }
}
