package dev.bridle.contract;

import org.junit.jupiter.api.Test;

/** Shadow roots and frames. */
class GauntletFramesTest extends ActingContract {

  @Test
  void openShadow() {
    open(
        """
        <div id="host"><span>Track</span></div><script>
          const outer = $('host').attachShadow({ mode: 'open' });
          outer.innerHTML = '<div></div><button id="track"><slot></slot></button>';
          const inner = outer.firstChild.attachShadow({ mode: 'open' });
          inner.innerHTML = '<label for="parcel">Parcel number</label> <input id="parcel">';
          outer.lastChild.onclick = (event) => report('tracked', [inner.lastChild.value, event.isTrusted]);
        </script>
        """);
    fill(agent.ref("textbox", "Parcel number"), "PX-204");
    click(agent.ref("button", "Track"));
    page.saw("tracked", "[\"PX-204\"," + driver.isTrusted() + "]");
  }

  @Test
  void closedShadow() {
    open(
        """
        <div id="closed-host"><span>Track</span></div><script>
          const outer = $('closed-host').attachShadow({ mode: 'closed' });
          outer.innerHTML = '<div></div><button id="track"><slot></slot></button>';
          const inner = outer.firstChild.attachShadow({ mode: 'closed' });
          inner.innerHTML = '<label for="parcel">Parcel number</label> <input id="parcel">';
          outer.lastChild.onclick = (event) => report('tracked', [inner.lastChild.value, event.isTrusted]);
        </script>
        """);
    fill(agent.ref("textbox", "Parcel number"), "PX-204");
    click(agent.ref("button", "Track"));
    page.saw("tracked", "[\"PX-204\"," + driver.isTrusted() + "]");
  }

  @Test
  void crossOriginFrame() {
    site.page(
        "card",
        """
        <input id="holder" aria-label="Card holder"> <button id="pay">Pay</button>
        """);
    open(
        """
        <h1>Checkout</h1><div style="height: 1500px"></div>
          <iframe title="Payment" src="{OTHER}/card" style="margin-left: 200px; border: 25px solid; padding: 30px"></iframe>
        """);
    fill(agent.ref("textbox", "Card holder"), "A. Okafor");
    click(agent.ref("button", "Pay"));
    page.holds("holder", "A. Okafor");
    page.clicked("pay");
  }

  @Test
  void nestedFrames() {
    site.page(
        "middle",
        """
        <p>Partner</p><iframe src="{HOME}/inner" width="400" height="200" style="margin: 40px"></iframe>
        """);
    site.page(
        "inner",
        """
        <p>Consent</p><button id="agree">Agree</button>
        """);
    open(
        """
        <h1>Portal</h1><iframe src="{OTHER}/middle" width="600" height="400" style="margin: 40px"></iframe>
        """);
    click(agent.ref("button", "Agree"));
    page.clicked("agree");
  }

  @Test
  void lazyFrame() {
    site.page(
        "comments",
        """
        <button id="reply">Reply</button>
        """);
    open(
        """
        <button id="top">Subscribe</button><div style="height: 12000px"></div>
          <button>Comments</button><iframe loading="lazy" src="{OTHER}/comments"></iframe>
        """);
    click(agent.ref("button", "Subscribe"));
    agent.call("scroll", "target", agent.ref("button", "Comments"));
    click(agent.ref("button", "Reply"));
    page.clicked("top", "reply");
  }

  @Test
  void frameset() {
    site.page(
        "menu",
        """
        <a id="stock" href="stock" target="main">Stock</a>
        """);
    site.page("welcome", "<p>Welcome</p>");
    site.page(
        "stock",
        """
        <button id="reorder">Reorder</button>
        """);
    open(
        """
        <frameset cols="200,*"><frame src="menu"><frame name="main" src="welcome"></frameset>
        """);
    click(agent.ref("link", "Stock"));
    click(agent.ref("button", "Reorder"));
    page.clicked("stock", "reorder");
  }
}
