package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** An action's reply is what it changed, no more and no less. */
@Tag(Contract.ABOVE_THE_PORT)
class ChangeListTest extends Contract {
  /** Large enough that a change list reads only parts of it. */
  private static final String LONG_TABLE =
      IntStream.rangeClosed(1, 1500)
          .mapToObj("<tr><td><a href='#%1$d'>Order %1$d</a><td id='s%1$d'>Open"::formatted)
          .collect(Collectors.joining("", "<table id='orders'>", "</table>"));

  private List<String> changesOf(String target) {
    return agent
        .call("click", "target", target)
        .replaceAll(" @\\d+", "")
        .lines()
        .skip(1)
        .filter(line -> driver.isTrusted() || !line.equals("[Bridle] Input was synthetic."))
        .toList();
  }

  @Test
  void listsWhatIsNewChangedAndGone() {
    open(
        """
        <p>Stays</p><p id="old">Old</p><button id="go" aria-expanded="false"
          onclick="$('old').remove(); this.ariaExpanded = true; this.insertAdjacentHTML('afterend', '<a href=x>New</a>')">Go</button>\
        """);
    assertThat(changesOf("#go"))
        .containsExactly("~ button \"Go\" expanded", "+ link \"New\"", "- Old");
  }

  @Test
  void leavesOutWhatChangedBeforeTheAction() {
    open(
        "<p id='p'>One</p><button>Go</button><script>cues.edit = () => $('p').textContent = 'Two'</script>");
    page.cue("edit");
    assertThat(changesOf("button")).containsExactly("Nothing changed.");
  }

  @Test
  void tellsAChangeOfStyleFromNoChange() {
    open("<button onclick=\"this.className = 'picked'\">Go</button>");
    assertThat(changesOf("button"))
        .containsExactly("No text or control changed, only markup or styling.");
  }

  @Test
  void reportsAReordering() {
    open(
        "<ul id='l'><li>A<li>B<li>C</ul><button onclick=\"$('l').append($('l').firstChild)\">Go</button>");
    assertThat(changesOf("button")).containsExactly("~ A");
  }

  @Test
  void reportsAModalDialogWithoutListingThePageBehindIt() {
    open(
        """
        <p>Behind</p><button id="open" onclick="$('d').showModal()">Open</button>
        <dialog id="d" aria-label="Sure?"><button id="no" onclick="$('d').close()">No</button></dialog>\
        """);
    assertThat(changesOf("#open"))
        .containsExactly(
            "The page is now covered by this:", "+ dialog \"Sure?\"", "+ button \"No\"");
    assertThat(changesOf("#no"))
        .containsExactly("The page is no longer covered.", "- dialog \"Sure?\"", "- button \"No\"");
  }

  @Test
  void reportsAChangeInAnotherFrame() {
    site.page(
        "inner",
        "<p id='p'>Before</p><script>onmessage = () => $('p').textContent = 'After'</script>");
    open(
        "<button onclick=\"frames[0].postMessage(0, '*'); setTimeout(() => {}, 200)\">Go</button><iframe src='{OTHER}/inner'></iframe>");
    assertThat(changesOf("button")).containsExactly("+ After", "- Before");
  }

  @Test
  void onALargePageFindsAChangeFarFromTheViewportAndNamesItsRow() {
    open("<button onclick=\"$('s1400').textContent = 'Paid'\">Go</button>" + LONG_TABLE);
    assertThat(changesOf("button"))
        .containsExactly("  link \"Order 1400\"", "+ | Paid", "- | Open");
    assertThat(changesOf("button"))
        .containsExactly("No text or control changed, only markup or styling.");
  }

  @Test
  void onALargePageFindsWhatCssAloneChangedInTheViewport() {
    open(
        "<style>#c:not(:checked) ~ p { display: none }</style><input id='c' type='checkbox' aria-label='More'><p>Extra</p>"
            + LONG_TABLE);
    assertThat(changesOf("#c")).containsExactly("~ checkbox \"More\" checked", "+ Extra");
  }

  @Test
  void onALargePageFindsWhatAClassAboveChanged() {
    open(
        "<style>.brief tr:last-child { display: none }</style><button onclick=\"$('orders').className = 'brief'\">Go</button>"
            + LONG_TABLE);
    assertThat(changesOf("button")).containsExactly("- link \"Order 1500\"", "- | Open");
  }
}
