package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.DISABLED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Fields that are chosen from, switched or stepped. */
@Tag(Contract.ABOVE_THE_PORT)
class FillChoiceTest extends ActingContract {
  @Test
  void aSelectRefusesWhatItDoesNotOffer() {
    open(
        """
        <select id="size"><option>Small<optgroup label="Big"><option value="l">Large<option disabled>Huge</optgroup>
        <option hidden>Retired</select>
        <select id="stuck" onchange="selectedIndex = 0"><option>One<option>Two</select>
        """);
    assertThat(agent.refused(NOT_FOUND, "fill", "target", "#size", "value", "Tiny"))
        .contains("\"Small\", \"Large\"");
    agent.refused(NOT_FOUND, "fill", "target", "#size", "value", "Retired");
    agent.refused(DISABLED, "fill", "target", "#size", "value", "Huge");
    agent.refused(NOT_APPLIED, "fill", "target", "#stuck", "value", "Two");
    page.holds("size", "Small");
    fill("#size", "large");
    page.holds("size", "l");
  }

  @Test
  void severalOptionsComeAsAListOrAsText() {
    open(
        """
        <select id="tags" multiple onchange="report('tags', [...selectedOptions].map((each) => each.value).join('|'))">
        <option selected>red<option>green<option>blue<option>black, white</select>
        """);
    for (Object value :
        List.of(
            List.of("green", "blue"),
            "[\"red\", \"blue\"]",
            "red, green",
            "black, white",
            List.of())) {
      fill("#tags", value);
    }
    page.sawOnly("tags", "green|blue", "red|blue", "red|green", "black, white", "");
  }

  @Test
  void aListboxOfSeveralEndsWithJustThoseGiven() {
    open(
        """
        <div id="tags" role="listbox" aria-multiselectable="true" onclick="event.target.ariaSelected = event.target.ariaSelected !== 'true'">
        <div role="option" aria-selected="true">red</div><div role="option">green</div><div role="option">blue</div></div>
        <script>cues.chosen = () => [...document.querySelectorAll('[aria-selected=true]')].map((each) => each.textContent).join()</script>
        """);
    fill("#tags", List.of("green", "blue"));
    assertThat(page.cue("chosen")).isEqualTo("green,blue");
    fill("#tags", "red, blue");
    assertThat(page.cue("chosen")).isEqualTo("red,blue");
  }

  @Test
  void checkboxesAndSwitchesAreClickedOnlyWhenTheyMustChange() {
    open(
        """
        <input id="box" type="checkbox" checked><input id="some" type="checkbox" checked>
        <button id="dark" role="switch" aria-checked="false" onclick="ariaChecked = ariaChecked !== 'true'">Dark</button>
        <input id="stuck" type="checkbox" onclick="return false"><script>$('some').indeterminate = true</script>
        """);
    fill("#box", true);
    fill("#box", "false");
    fill("#dark", "true");
    fill("#dark", true);
    page.clicked("box", "dark");
    fill("#some", true);
    page.holds("some", true);
    agent.refused(NOT_APPLIED, "fill", "target", "#stuck", "value", true, "timeout_ms", 10_000);
    agent.refused(INVALID_ARGUMENT, "fill", "target", "#box", "value", "perhaps");
  }

  @Test
  void radiosOneByOneOrByTheirGroup() {
    open(
        """
        <fieldset><legend>Delivery</legend><label><input id="post" type="radio" name="how" checked> Post</label>
        <label><input id="van" type="radio" name="how" value="v"> Van</label></fieldset>
        <div role="radiogroup" aria-label="Wrap" onclick="for (const each of children) each.ariaChecked = each === event.target">
        <div role="radio" aria-checked="true">Paper</div><div id="cloth" role="radio" aria-checked="false">Cloth</div></div>
        """);
    fill("label=Van", true);
    agent.refused(NOT_APPLIED, "fill", "target", "label=Van", "value", false);
    fill("group \"Delivery\"", "Post");
    fill("label=Wrap", "Cloth");
    page.clicked("van", "post", "cloth");
  }

  @Test
  void datesTimesAndRangesRefuseWhatTheyCannotHold() {
    open(
        """
        <input id="day" type="date" value="2020-01-01"><input id="time" type="time"><input id="both" type="datetime-local">
        <input id="level" type="range" max="10" step="2" value="4">
        """);
    assertThat(agent.refused(NOT_APPLIED, "fill", "target", "#day", "value", "24/07/2031"))
        .contains("2031-07-24");
    for (Object value : List.of(3, 12, "")) {
      agent.refused(NOT_APPLIED, "fill", "target", "#level", "value", value);
    }
    page.holds("day", "2020-01-01");
    page.holds("level", 4);
    fill("#time", "14:30");
    fill("#both", "2031-07-24 14:30");
    fill("#day", "");
    page.holds("time", "14:30");
    page.holds("both", "2031-07-24T14:30");
    page.holds("day", "");
  }

  @Test
  void takesTheSuggestionThatADebouncedFetchBrings() {
    for (String event : List.of("input", "keyup")) {
      open(
          """
          <input id="city" role="combobox" aria-controls="found"><div id="found" role="listbox"></div><script>
          let timer;
          $('city').on%s = () => {
            clearTimeout(timer);
            timer = setTimeout(async () => {
              await fetch('slow?ms=150');
              $('found').innerHTML = '<div role=option>Parisville</div><div role=option>Paris</div>';
            }, 250);
          };
          $('found').onclick = ({ target }) => { report('city', target.textContent); $('found').innerHTML = ''; };
          </script>
          """
              .formatted(event));
      fill("#city", "Paris");
    }
    assertThat(fill("#city", "Par")).contains("option \"Parisville\"");
    page.sawOnly("city", "Paris", "Paris");
  }

  @Test
  void aListThatOpensElsewhereInThePageOnPointerDown() {
    open(
        """
        <div role="listbox" aria-label="Other"><div id="decoy" role="option">Legal</div></div>
        <button id="team" role="combobox" aria-expanded="false">Choose</button><script>
        const close = () => { $('portal').remove(); $('team').ariaExpanded = false; };
        onkeydown = ({ key }) => key === 'Escape' && close();
        $('team').onpointerdown = () => {
          $('team').ariaExpanded = true;
          document.body.insertAdjacentHTML('beforeend', `<div id="portal" style="position: fixed; inset: 0">
            <div role="listbox" style="margin: 90px; height: 60px; overflow: auto"><div role="option" aria-disabled="true">Board</div>
            <div role="option" style="height: 200px">Design</div><div id="legal" role="option">Legal</div></div></div>`);
          $('portal').onclick = ({ target }) => { if (target.role) $('team').textContent = target.textContent; close(); };
        };
        </script>
        """);
    assertThat(
            agent.refused(
                NOT_FOUND, "fill", "target", "#team", "value", "Sales", "timeout_ms", 10_000))
        .contains("\"Design\"");
    agent.refused(DISABLED, "fill", "target", "#team", "value", "Board", "timeout_ms", 3000);
    fill("#team", "Legal");
    assertThat(agent.look()).contains("value=\"Legal\"");
    page.clicked("legal");
  }

  @Test
  void aPickThatLeavesNothingOrAnotherOptionIsNotApplied() {
    open(
        """
        <input id="city" role="combobox" aria-controls="cities" oninput="$('cities').hidden = false">
        <ul id="cities" role="listbox" hidden><li role="option" onclick="$('city').value = ''; parentNode.hidden = true">Paris</ul>
        <div id="size" role="combobox" tabindex="0" aria-controls="sizes" onclick="$('sizes').hidden = false">Small</div>
        <ul id="sizes" role="listbox" hidden onclick="$('size').textContent = 'Medium'; hidden = true">
        <li role="option">Medium<li role="option">Large</ul>
        """);
    agent.refused(NOT_APPLIED, "fill", "target", "#city", "value", "Paris", "timeout_ms", 10_000);
    assertThat(
            agent.refused(
                NOT_APPLIED, "fill", "target", "#size", "value", "Large", "timeout_ms", 10_000))
        .contains("Medium");
  }

  @Test
  void aListMayShowItsPickInShortButNotAsSomethingElse() {
    open(
        """
        <div id="land" role="combobox" tabindex="0" aria-controls="lands" onclick="$('lands').hidden = false">None</div>
        <ul id="lands" role="listbox" hidden onclick="$('land').textContent = event.target.dataset.shows; hidden = true">
        <li role="option" data-shows="+47">Norway<li role="option" data-shows="Chile">Peru</ul>
        """);
    assertThat(fill("#land", "Norway")).contains("+47");
    agent.refused(NOT_APPLIED, "fill", "target", "#land", "value", "Peru", "timeout_ms", 10_000);
  }

  @Test
  void aPickThatALaterFieldResetsIsNotApplied() {
    open(
        """
        <div id="state" role="combobox" tabindex="0" aria-controls="states" onclick="$('states').hidden = false">None</div>
        <ul id="states" role="listbox" hidden><li role="option" onclick="$('state').textContent = 'Texas'; parentNode.hidden = true">Texas</ul>
        <div><span id="chip"></span><div><input id="city" role="combobox" aria-controls="cities" oninput="$('cities').hidden = false"></div></div>
        <ul id="cities" role="listbox" hidden>
        <li role="option" onclick="$('city').value = ''; $('chip').textContent = 'Austin'; parentNode.hidden = true">Austin</ul>
        <select id="land" onchange="$('state').textContent = 'None'; $('chip').textContent = ''"><option>-<option>US</select>
        """);
    Map.of("#state", "Texas", "#city", "Austin")
        .forEach((target, value) -> {
          assertThat(fill(target, value)).startsWith("Filled");
          Map<String, String> fields = new LinkedHashMap<>();
          fields.put(target, value);
          fields.put("#land", "US");
          assertThat(agent.refused(NOT_APPLIED, "fill", "fields", fields, "timeout_ms", 10_000))
              .contains("undid", value);
        });
  }

  @Test
  void aSliderThatCannotReachTheValueGoesBack() {
    open(
        """
        <div id="knob" role="slider" aria-valuemin="0" aria-valuemax="100" aria-valuenow="20" tabindex="0"
          onkeydown="textContent = ariaValueNow = +ariaValueNow + ({ ArrowUp: 10, ArrowDown: -10 }[event.key] ?? 0)">20</div>
        """);
    agent.refused(NOT_APPLIED, "fill", "target", "#knob", "value", 500);
    agent.refused(NOT_APPLIED, "fill", "target", "#knob", "value", 45, "timeout_ms", 10_000);
    page.holds("knob", 20);
    fill("#knob", 0);
    page.holds("knob", 0);
  }
}
