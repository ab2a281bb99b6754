package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.DIALOG_OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Failure;
import dev.bridle.testing.Contract;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Dialogs, tabs, slow pages and pages that get in an automation tool's way. */
@Tag(Contract.ABOVE_THE_PORT)
class GauntletLifecycleTest extends ActingContract {

  @Test
  void alertOnLoad() {
    String reply =
        open(
            """
            <script>alert('Maintenance tonight')</script><button id="enter">Enter</button>
            """);
    assertThat(reply).contains("Maintenance tonight");
    agent.call("dialog", "action", "accept");
    click(agent.ref("button", "Enter"));
    page.clicked("enter");
  }

  @Test
  void confirmOnClick() {
    open(
        """
        <button onclick="report('answer', confirm('Remove this item?'))">Remove</button>
        """);
    String remove = agent.ref("button", "Remove");
    assertThat(click(remove)).contains("Remove this item?");
    agent.refused(DIALOG_OPEN, "click", "target", remove);
    assertThat(page.reports("answer")).isEmpty();
    agent.call("dialog", "action", "dismiss");
    click(remove);
    agent.call("dialog", "action", "accept");
    page.sawOnly("answer", "false", "true");
  }

  @Test
  void beforeunload() {
    site.page(
        "inbox",
        """
        <button id="compose">Compose</button>
        """);
    open(
        """
        <button id="edit" onclick="onbeforeunload = (event) => event.preventDefault()">Edit draft</button>
        """);
    click(agent.ref("button", "Edit draft"));
    agent.call("navigate", "url", site.url("inbox"));
    agent.call("dialog", "action", "accept");
    click(agent.ref("button", "Compose"));
    page.clicked("edit", "compose");
  }

  @Test
  void linkOpensTab() {
    site.page(
        "receipt",
        """
        <button id="print">Print copy</button>
        """);
    open(
        """
        <a id="open" href="{OTHER}/receipt" target="_blank">Receipt</a>
        """);
    assertThat(click(agent.ref("link", "Receipt"))).contains("t2", "Print copy");
    click(agent.ref("button", "Print copy"));
    page.clicked("open", "print");
  }

  @Test
  void routeAfterSlowFetch() {
    open(
        """
        <main id="view"><a id="orders" href="orders">Orders</a></main><script>$('orders').onclick = async (event) => {
          event.preventDefault();
          const code = await (await fetch('slow?ms=700')).text();
          history.pushState(null, '', 'orders');
          $('view').innerHTML = '<h1>Order ' + code + '</h1>';
        }</script>
        """);
    assertThat(click(agent.ref("link", "Orders"))).contains("Order " + site.token());
  }

  @Test
  void neverIdle() {
    open(
        """
        <p id="clock"></p><p id="status"></p><button id="sync">Sync</button><script>
          fetch('never');
          (async () => { for (;;) { await fetch('slow?ms=100'); $('clock').textContent = Date.now(); } })();
          $('sync').onclick = () => {
            fetch('never?again');
            setTimeout(() => $('status').textContent = 'Synced ' + '{TOKEN}', 1500);
          };
        </script>
        """);
    click(agent.ref("button", "Sync"));
    agent.call("expect", "text", "Synced " + site.token());
    assertThat(agent.look()).contains(site.token());
    page.clicked("sync");
  }

  @Test
  void endlessLoop() {
    site.page(
        "calm",
        """
        <button id="resume">Resume</button>
        """);
    open(
        """
        <button id="freeze" onclick="setTimeout(() => { for (;;); }, 50)">Recalculate</button>
        """);
    try {
      agent.call("click", "target", agent.ref("button", "Recalculate"), "timeout_ms", 2000);
    } catch (Failure e) {
      // The page may freeze before the browser has acknowledged the input.
      assertThat(e.text()).startsWith("TIMEOUT: The input was sent");
    }
    page.saw("click", "freeze");
    agent.call("navigate", "url", site.url("calm"));
    click(agent.ref("button", "Resume"));
    page.saw("click", "resume");
  }

  @Test
  void strictCsp() {
    String policy =
        "default-src 'none'; script-src 'nonce-page'; connect-src 'self' ws:; img-src data:;"
            + " require-trusted-types-for 'script'; trusted-types 'none'";
    site.page(
        "index",
        """
        <input id="payee" aria-label="Payee"> <button id="transfer">Transfer</button>
          <script nonce="page">window.session = { code: '{TOKEN}' }</script>
        """,
        Map.of("Content-Security-Policy", policy));
    agent.call("navigate", "url", site.url("index"));
    fill(agent.ref("textbox", "Payee"), "Mei");
    click(agent.ref("button", "Transfer"));
    page.holds("payee", "Mei");
    page.clicked("transfer");
    assertThat(agent.call("evaluate", "script", "session.code"))
        .startsWith('"' + site.token() + '"');
  }

  @Test
  void replacedBuiltins() {
    open(
        """
        <input id="query" aria-label="Query"> <button id="search">Search</button><script>
          const broken = () => { throw new Error('replaced by the page'); };
          Array.from = Array.prototype.map = Object.entries = JSON.stringify = window.Map = window.Set = broken;
          Element.prototype.getBoundingClientRect = Document.prototype.querySelectorAll = window.getComputedStyle = broken;
          window.requestAnimationFrame = window.setTimeout = () => 0;
        </script>
        """);
    fill(agent.ref("textbox", "Query"), "lamps");
    click(agent.ref("button", "Search"));
    page.holds("query", "lamps");
    page.clicked("search");
  }
}
