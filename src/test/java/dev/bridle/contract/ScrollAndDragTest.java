package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_VISIBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tools scroll and drag. */
@Tag(Contract.ABOVE_THE_PORT)
class ScrollAndDragTest extends ActingContract {
  @Test
  void scrollsThePageAndSaysWhereItEnds() {
    open(
        "<div style='height: 3000px; width: 3000px'></div><script>cues.at = () => [scrollX, scrollY]</script>");
    assertThat(agent.call("scroll", "direction", "up")).contains("no further up");
    assertThat(agent.call("scroll", "direction", "down", "amount", 300)).contains("down 300 px");
    agent.call("scroll", "direction", "right", "amount", 200);
    agent.call("scroll", "direction", "left", "amount", 50);
    assertThat(page.cue("at")).isEqualTo("[150,300]");
    agent.refused(INVALID_ARGUMENT, "scroll");
  }

  @Test
  void scrollsThePaneOfAStillPageAndRepliesWithWhatThatLoaded() {
    open(
        """
        <body style="margin: 0; overflow: hidden"><main id="pane" style="height: 100vh; overflow: auto">
        <div style="height: 1200px"></div><p id="end">End</p></main><script>
        new IntersectionObserver(async ([seen]) => {
          if (seen.isIntersecting) $('pane').append('Loaded ' + await (await fetch('slow?ms=100')).text());
        }).observe($('end'));
        </script>
        """);
    assertThat(agent.call("scroll", "direction", "down")).contains("Loaded " + site.token());
  }

  @Test
  void scrollsAFrameOrBringsWhatItHoldsIntoView() {
    site.page(
        "long",
        """
        <div style="height: 2000px"></div><button id="end">End</button><script>cues.at = () => scrollY;
        new IntersectionObserver(([seen]) => seen.isIntersecting && report('seen')).observe($('end'))</script>
        """);
    open("<div style='height: 2000px'></div><iframe id=frame src='{OTHER}/long'></iframe>");
    String end = agent.ref("button", "End");
    agent.call("scroll", "target", "#frame", "direction", "down", "amount", 100);
    assertThat(page.cue("at")).isEqualTo("100");
    agent.call("scroll", "target", end);
    page.saw("seen");
  }

  @Test
  void turnsTheWheelOverWhatScrollsByScript() {
    open(
        """
        <div id="grid" style="height: 200px; overflow: hidden" onwheel="textContent = 'Row ' + event.deltaY / 20">Row 0</div>
        """);
    assertThat(agent.call("scroll", "target", "#grid", "direction", "down", "amount", 100))
        .contains("Row 5");
  }

  @Test
  void reordersAListThatFollowsPointerEvents() {
    open(
        """
        <style>#list div { height: 40px; user-select: none }</style>
        <div id="list"><div>A</div><div>B</div><div>C</div><div>D</div></div><script>
        let held;
        $('list').onpointerdown = ({ target }) => held = target;
        onpointermove = ({ x, y, buttons }) => {
          const over = document.elementFromPoint(x, y);
          if (!held || !buttons || over === held || over.parentNode !== $('list')) return;
          const { top, height } = over.getBoundingClientRect();
          const down = held.compareDocumentPosition(over) & Node.DOCUMENT_POSITION_FOLLOWING;
          if (down && y > top + height / 2) over.after(held);
          if (!down && y < top + height / 2) over.before(held);
        };
        onpointerup = () => { held = null; report('order', $('list').textContent); };
        </script>
        """);
    agent.call("drag", "target", "text=A", "to", "text=C");
    agent.call("drag", "target", "text=D", "to", "text=B");
    page.sawOnly("order", "BCAD", "DBCA");
  }

  @Test
  void dragsAHandleByADistance() {
    open(
        """
        <div id="knob" style="position: absolute; left: 100px; top: 100px; width: 20px; height: 20px; background: red"></div><script>
        $('knob').onpointerdown = (down) => {
          $('knob').setPointerCapture(down.pointerId);
          $('knob').onpointerup = (up) => report('moved', [up.x - down.x, up.y - down.y]);
        };
        </script>
        """);
    agent.call("drag", "target", "#knob", "by_x", 150);
    agent.call("drag", "target", "#knob", "by_x", -3, "by_y", 40);
    agent.refused(INVALID_ARGUMENT, "drag", "target", "#knob");
    page.sawOnly("moved", "[150,0]", "[-3,40]");
  }

  @Test
  void dropsOnWhatIsScrolledOutOfSight() {
    open(
        """
        <body ondragover="event.preventDefault()" ondrop="report('dropped', event.target.id)">
        <div style="height: 200px; overflow: auto"><div id="card" draggable="true">Card</div>
        <div style="height: 400px"></div><div id="near">Near</div></div>
        <div style="height: 2500px"></div><div id="far" style="height: 80px">Far</div><div id="gone" hidden>Gone</div>
        """);
    agent.call("drag", "target", "#card", "to", "#near");
    agent.call("drag", "target", "#card", "to", "#far");
    agent.refused(NOT_VISIBLE, "drag", "target", "#card", "to", "#gone");
    page.sawOnly("dropped", "near", "far");
  }

  @Test
  void dragsInsideAFrame() {
    site.page(
        "board",
        """
        <div draggable="true" ondragstart="event.dataTransfer.setData('text/plain', 'card')">Card</div>
        <p style="margin-top: 60px" ondragover="event.preventDefault()" ondrop="report('dropped', event.dataTransfer.getData('text'))">Done</p>
        """);
    open("<iframe src='{OTHER}/board' style='margin: 100px'></iframe>");
    agent.call("drag", "target", "text=Card", "to", "text=Done");
    page.sawOnly("dropped", "card");
  }
}
