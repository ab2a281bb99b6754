package dev.bridle.toolset.zen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bridle.testing.Eventually;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Players and their controls, on pages whose CSP forbids eval and every script but their own. */
interface MediaContract extends Stage {
  private void openStrict(String body) {
    site()
        .page(
            "strict",
            body,
            Map.of(
                "Content-Security-Policy",
                "default-src 'self'; script-src 'nonce-page'; style-src 'unsafe-inline'; connect-src *; require-trusted-types-for 'script'"));
    JsonNode tab = zen().call("tab_new", "url", site().url("strict"));
    zen().call("tab_switch", "tab", tab.path("id").asString());
  }

  @Test
  default void seeksPlaysAndPausesARealVideo() {
    Film.serve(site(), "film.webm");
    openStrict(
        "<div id=player><video id=film muted preload=none src=film.webm></video></div><audio id=broken src=missing.ogg></audio>");

    JsonNode seek =
        zen().call("media_seek", "selector", "#film", "fraction", 0.25, "toleranceSeconds", 0.1);
    assertThat(seek.path("requestedTime").asDouble()).isCloseTo(5, within(0.1));
    assertThat(seek.at("/before/currentTime").asDouble()).isZero();
    assertThat(seek.at("/after/currentTime").asDouble()).isCloseTo(5, within(0.2));
    assertThat(seek.at("/after/paused").asBoolean()).isTrue();
    assertThat(seek.path("after").propertyNames())
        .containsExactly(
            "ref kind observedAt currentTime duration fraction paused ended seeking readyState networkState muted volume playbackRate seekable width height hasPoster errorCode"
                .split(" "));
    String ref = seek.at("/after/ref").asString();
    assertThat(seek.path("refs").path(ref).path("role").asString()).isEqualTo("video");

    JsonNode play = zen().call("media_play", "selector", "#player");
    assertThat(play.at("/after/currentTime").asDouble())
        .isGreaterThan(play.at("/before/currentTime").asDouble());
    assertThat(
            zen().call("media_seek", "selector", ref, "seconds", 1).at("/after/paused").asBoolean())
        .isFalse();
    Eventually.passes(() ->
        assertThat(zen().call("media_state", "sampleMs", 300).findValuesAsString("timeAdvanced"))
            .containsExactly("true", "false"));
    assertThat(zen().call("media_pause", "selector", ref).at("/after/paused").asBoolean()).isTrue();
    assertThat(zen().call("media_state", "selector", ref).at("/media/0/width").asInt())
        .isEqualTo(64);

    zen().refused("NOT_SEEKABLE", "media_seek", "selector", ref, "seconds", 500);
    zen().refused("INVALID_ARGUMENT", "media_seek", "selector", ref, "seconds", 1, "fraction", 0.5);
    zen().refused("INVALID_ARGUMENT", "media_seek", "selector", ref);
    zen().refused("MEDIA_ERROR", "media_play", "selector", "#broken");
    zen().refused("AMBIGUOUS_TARGET", "media_pause", "selector", "video, audio");
    zen().refused("ELEMENT_ERROR", "media_play", "selector", "title");
  }

  @Test
  default void aCommandThatThePageUndoesIsNotVerified() {
    Film.serve(site(), "film.webm");
    openStrict(
        """
        <video id=advert muted src=film.webm></video><video id=locked muted src=film.webm></video>
        <script nonce=page>
        $('advert').onpause = () => $('advert').play();
        $('locked').onseeking = () => { if ($('locked').currentTime) $('locked').currentTime = 0 };
        $('locked').onplay = () => $('locked').pause();
        </script>
        """);

    zen().call("media_play", "selector", "#advert");
    zen().refused("VERIFICATION_FAILED", "media_pause", "selector", "#advert");
    zen()
        .refused(
            "VERIFICATION_FAILED",
            "media_seek",
            "selector",
            "#locked",
            "seconds",
            10,
            "waitTimeoutMs",
            1000);
    zen().refused("VERIFICATION_FAILED", "media_play", "selector", "#locked", "waitTimeoutMs", 300);
  }

  @Test
  default void locatesRevealsAndWorksAPlayersControls() {
    openStrict(
        """
        <input type=range id=volume aria-label=Volume step=10><div style="height:2000px"></div>
        <div id=player style="width:400px;height:200px">
          <div id=controls style="opacity:0"><button id=play>Play <b>now</b></button>
          <div id=bar role=slider aria-label=Seek style="width:400px;height:10px"></div></div></div>
        <p hidden>Play later</p>
        <script nonce=page>
        $('player').onmousemove = () => setTimeout(() => ($('controls').style.opacity = 1), 100);
        $('bar').onclick = (event) => report('part', Math.round((event.clientX - $('bar').getBoundingClientRect().x) / 40));
        $('volume').onchange = () => report('volume', $('volume').value);
        </script>
        """);

    JsonNode sliders = zen().call("locate", "role", "slider", "includeHidden", true, "limit", 1);
    assertThat(sliders.at("/candidates/0").propertyNames())
        .containsExactly("ref", "role", "name", "text", "attributes", "visible");
    assertThat(sliders.at("/candidates/0/attributes/id").asString()).isEqualTo("volume");
    assertThat(sliders.path("count") + " " + sliders.path("truncated")).isEqualTo("2 true");
    assertThat(
            zen().call("locate", "text", "play", "includeHidden", true).findValuesAsString("text"))
        .containsExactly("Play now", "Play later");

    zen()
        .refused(
            "REVEAL_FAILED",
            "reveal",
            "selector",
            "#volume",
            "controls",
            "button",
            "waitTimeoutMs",
            100);
    zen().refused("INVALID_SELECTOR", "reveal", "selector", "#volume", "controls", "[");
    JsonNode shown =
        zen().call("reveal", "selector", "#player", "controls", "button, [role=slider]");
    assertThat(shown.path("controls").findValuesAsString("name"))
        .containsExactly("Play now", "Seek");
    String bar =
        zen()
            .call("locate", "scope", "#player", "role", "slider")
            .at("/candidates/0/ref")
            .asString();
    assertThat(shown.path("refs").has(bar)).isTrue();
    assertThat(zen().call("locate", "selector", bar, "role", "slider").findValuesAsString("ref"))
        .containsExactly(bar);
    assertThat(zen().call("locate", "selector", bar, "role", "link").path("candidates")).isEmpty();

    assertThat(zen().call("click_at", "selector", bar, "x", 0.7).path("dispatched").asBoolean())
        .isTrue();
    zen().call("click_at", "selector", "#bar", "x", 1, "y", 0);
    site().probe().sawOnly("part", "7", "10");
    zen().refused("AMBIGUOUS_TARGET", "click_at", "selector", "div");

    JsonNode range = zen().call("set_range", "selector", "#volume", "value", 73);
    assertThat(range.path("requestedValue") + " " + range.path("observedValue")).isEqualTo("73 70");
    zen().refused("INVALID_ARGUMENT", "set_range", "selector", "#volume", "value", 101);
    zen().refused("ELEMENT_ERROR", "set_range", "selector", "#bar", "value", 1);
    site().probe().sawOnly("volume", "70");
  }
}
