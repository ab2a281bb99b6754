package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.STALE_REF;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Control;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A ref goes stale when its row shows another item, and only then. */
@Tag(Contract.ABOVE_THE_PORT)
class RecycledRowsTest extends ActingContract {
  /** Writes rows of cells into the nodes that are there, as a framework with index keys does. */
  private static final String LIST =
      """
      %s<script>
      const draw = (rows) => rows.forEach((cells, i) => {
        if (!$('list').children[i]) $('list').insertAdjacentHTML('beforeend', `%s`);
        const slots = $('list').children[i].querySelectorAll('.cell');
        cells.forEach((text, j) => slots[j].textContent = text);
      });
      const rowsIn = (text) => text.split('; ').map((row) => row.split('|'));
      draw(rowsIn('%s'));
      cues.change = () => draw(rowsIn('%s'));
      </script>
      """;

  private static final Shape TABLE =
      new Shape(
          "<table><tbody id=list></tbody></table>",
          "<tr><td class=cell><td class=cell><td><button id=b${i}>Delete</button>");
  private static final Shape DIVS =
      new Shape(
          "<div id=list></div>",
          "<div><div class=cell></div><div class=cell></div><div><button id=b${i}>Delete</button></div></div>");

  private record Shape(String container, String row) {}

  @Test
  void aListThatIsSortedInPlace() {
    for (Shape shape : List.of(TABLE, DIVS)) {
      stale(shape, "Figs|3; Apples|5; Pears|4", "Apples|5; Figs|3; Pears|4");
      stale(shape, "Red|S; Red|M; Blue|S; Blue|M", "Red|M; Red|S; Blue|M; Blue|S");
      stale(shape, "Oslo|Lima; Lima|Oslo", "Lima|Oslo; Oslo|Lima");
    }
    page.clicked();
  }

  @Test
  void aListThatShowsOtherItems() {
    stale(
        TABLE,
        "Order 1|Open; Order 2|Paid; Order 3|Paid",
        "Order 4|Open; Order 5|Paid; Order 6|Paid");
    stale(TABLE, "7|Open; 8|Open", "9|Open; 10|Open");
    stale(TABLE, "Figs|Open", "Pears|Open");
    stale(TABLE, "Ada|Suspended; Bo|Active", "Cy|Suspended; Di|Active");
    stale(DIVS, "1|Ada; 2|Bo; 3|Cy", "1|Di; 2|Ed; 3|Flo");
    page.clicked();
  }

  @Test
  void aRowWhoseStatusOrCounterChanges() {
    valid(TABLE, "Backup|Queued; Export|Done", "Backup|Running; Export|Done");
    valid(
        TABLE,
        "Queued|Nightly backup; Done|Weekly export",
        "Running|Nightly backup; Done|Weekly export");
    valid(TABLE, "3 min ago|Backup; 5 min ago|Export", "4 min ago|Backup; 6 min ago|Export");
    valid(DIVS, "Lamp|120; Desk|450", "Lamp|125; Desk|460");
    valid(DIVS, "Inbox|; Sent|", "Inbox (1)|; Sent|");
    valid(DIVS, "Cart: 1 item|; Help|", "Cart: 2 items|; Help|");
  }

  @Test
  void aLabelThatTogglesOrCounts() {
    open(
        """
        <ul><li>Ada <button id="follow" onclick="textContent = textContent === 'Follow' ? 'Unfollow' : 'Follow'">Follow</button>
        <li>Bo <button>Follow</button></ul>
        <div><button id="play" onclick="textContent = textContent === 'Play' ? 'Pause' : 'Play'">Play</button>
        <button id="like" onclick="textContent = 'Like ' + (+textContent.slice(5) + 1)">Like 9</button></div>
        <table><tr><th id="sort" onclick="textContent = textContent === 'Name' ? 'Name ▲' : 'Name'">Name<th>Age<tr><td>Ada<td>36</table>
        <section><div><span id="state">Idle</span><button id="start" onclick="$('state').textContent += ' and more'">Start</button></div>
        <div><span>No file</span><button>Browse</button></div></section>
        """);
    List<String> ids = List.of("follow", "play", "like", "sort", "start");
    for (String id : ids) {
      Matcher ref = Pattern.compile("@\\d+").matcher(agent.call("hover", "target", "#" + id));
      assertThat(ref.find()).isTrue();
      click(ref.group());
      click(ref.group());
    }
    page.clicked(ids.stream().flatMap(id -> List.of(id, id).stream()).toArray(String[]::new));
  }

  @Test
  void aRowWhoseItemShowsOnlyInAFieldAndAnAttribute() {
    open(
        """
        <ul><li id="row" data-id="a"><input id="name" value="Figs"><button>Delete</button>
        <li data-id="b"><input value="Pears"><button>Delete</button></ul>
        <script>cues.change = () => { $('row').dataset.id = 'c'; $('name').value = 'Limes'; }</script>
        """);
    String delete = agent.ref("button", "Delete");
    fill("#name", "Dates");
    click(delete);
    page.cue("change");
    agent.refused(STALE_REF, "click", "target", delete);
    page.clicked("row");
  }

  @Test
  void aVirtualListThatReusesItsRows() {
    open(
        """
        <div id="view" role="region" aria-label="People" tabindex="0" style="height: 150px; overflow: auto">
        <div id="rows" style="height: 9000px; position: relative"></div></div><script>
        $('rows').innerHTML = '<div style="position: absolute"><span></span> <input type="checkbox" aria-label="Pick"></div>'.repeat(6);
        ($('view').onscroll = () => {
          const first = Math.floor($('view').scrollTop / 30);
          for (let n = first; n < first + 6; n++) {
            const row = $('rows').children[n % 6];
            row.style.transform = `translateY(${n * 30}px)`;
            row.firstChild.textContent = 'Person ' + n;
          }
        })();
        </script>
        """);
    List<Control> boxes =
        Control.in(agent.look()).stream()
            .filter(control -> control.role().equals("checkbox"))
            .toList();
    agent.call("scroll", "target", "#view", "direction", "down", "amount", 30);
    agent.refused(STALE_REF, "fill", "target", boxes.get(0).ref(), "value", true);
    fill(boxes.get(2).ref(), true);
    page.clicked("rows");
  }

  @Test
  void aRowThatIsRecycledAsThePointerArrives() {
    open(
        LIST.formatted(TABLE.container(), TABLE.row(), "Figs|3; Apples|5", "Apples|5; Figs|3")
            + "<script>$('b0').onpointerover = cues.change</script>");
    agent.refused(STALE_REF, "click", "target", agent.ref("button", "Delete"));
    page.clicked();
  }

  private void stale(Shape shape, String before, String after) {
    String ref = refInFirstRow(shape, before, after);
    assertThat(agent.refused(STALE_REF, "click", "target", ref)).contains("another item");
  }

  private void valid(Shape shape, String before, String after) {
    String ref = refInFirstRow(shape, before, after);
    assertThat(agent.ref("button", "Delete")).as("%s, then %s", before, after).isEqualTo(ref);
  }

  private String refInFirstRow(Shape shape, String before, String after) {
    open(LIST.formatted(shape.container(), shape.row(), before, after));
    String ref = agent.ref("button", "Delete");
    page.cue("change");
    return ref;
  }
}
