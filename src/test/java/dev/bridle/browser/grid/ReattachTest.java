package dev.bridle.browser.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.BrowserTab;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.DialogOpen;
import dev.bridle.browser.Size;
import dev.bridle.browser.TabEvent;
import dev.bridle.cli.RemoteBrowsers;
import dev.bridle.config.Settings;
import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.TestGrid;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Coming back to a browser on a Grid, at the port. Each {@link Visit} stands for a server. */
@ParameterizedClass(name = "{0}")
@MethodSource("kinds")
class ReattachTest {
  static List<String> kinds() {
    return Contract.some(1, List.of("chrome", "firefox"));
  }

  private static final String FORM =
      """
      <body style="margin: 0; height: 3000px">
      <input id=note style="position: fixed; top: 0"><a id=export href=sheet></a>
      <iframe src="{OTHER}/inner" style="position: fixed; top: 100px"></iframe>
      """;

  /** How many functions lie between the page and the browser's own, which hooks add to. */
  private static final String HOOK_DEPTH =
      """
      (() => { let stack; addEventListener('x', null, { get once() { stack = Error().stack } });
      return stack.split('\\n').length })()\
      """;

  @Parameter private String kind;

  private final Site site = new Site();
  private final List<BrowserSource> sources = new CopyOnWriteArrayList<>();
  private Visit first;
  private BrowserTab tab;
  private String address;

  private record Visit(BrowserContext context, List<BrowserTab> tabs, List<TabEvent> events) {
    Visit(BrowserContext context) {
      this(context, new CopyOnWriteArrayList<>(), new CopyOnWriteArrayList<>());
      context.listen((_, event) -> events.add(event));
      tabs.addAll(context.existingTabs(soon()));
    }

    BrowserTab same(BrowserTab other) {
      return tabs.stream().filter(tab -> tab.id().equals(other.id())).findAny().orElseThrow();
    }

    <T extends TabEvent> T next(Class<T> type) {
      Eventually.passes(() -> assertThat(events).hasAtLeastOneElementOfType(type));
      T event = events.stream().filter(type::isInstance).map(type::cast).findFirst().orElseThrow();
      events.remove(event);
      return event;
    }
  }

  @BeforeEach
  void openAForm() {
    site.page("form", FORM)
        .page("inner", "<title>Inner</title><script>report('inner', 1)</script>");
    site.download("sheet", "report.csv", "a,b".getBytes(UTF_8));
    first = new Visit(source().open(options(), soon()));
    address = first.context().address().orElseThrow();
    tab = first.context().newTab(soon());
    load(tab);
  }

  @AfterEach
  void closeAll() {
    sources.forEach(BrowserSource::close);
    site.close();
  }

  @Test
  void findsItsTabsAndTheirPagesAsTheyWere() {
    BrowserTab blank = first.context().newTab(soon());
    tab.evaluate("note.value = 'half'; scrollTo(0, 2400)", soon());
    JsonNode field = at(tab, 5, 5);
    int depth = tab.evaluate(HOOK_DEPTH, soon()).asInt();
    first.context().detach();
    site.probe().holds("note", "half");

    // More often than a Grid allows connections at once.
    for (int i = 0; i < 11; i++) {
      resume().context().detach();
    }
    Visit second = resume();

    assertThat(address).doesNotContain("s3cret");
    assertThat(second.tabs()).map(BrowserTab::id).containsExactlyInAnyOrder(tab.id(), blank.id());
    assertThat(second.events())
        .doesNotHaveAnyElementsOfTypes(TabEvent.Opened.class)
        .anyMatch(e -> e instanceof TabEvent.Loading l && l.url().equals(site.url("form")));
    BrowserTab again = second.same(tab);
    assertThat(again.evaluate("[note.value, scrollY, innerWidth].join()", soon()).asString())
        .isEqualTo("half,2400,900");
    assertThat(at(again, 5, 5)).as("its number and document").isEqualTo(field);
    assertThat(again.evaluate(HOOK_DEPTH, soon()).asInt()).isEqualTo(depth);
    int frame = at(again, 50, 150).path("number").asInt();
    JsonNode inner =
        again.top().child(frame, soon()).orElseThrow().call("place", Json.object(), soon());
    assertThat(inner.path("doc").asString()).isNotEmpty();
    load(again);
    assertThat(again.evaluate(HOOK_DEPTH, soon()).asInt()).isEqualTo(depth);

    second.context().close();
    Eventually.passes(() -> assertThat(source().resume(address, options(), soon())).isEmpty());
  }

  @Test
  void answersADialogThatOpenedBeforeItCame() {
    var gone = new CountDownLatch(1);
    site.handle("gone", _ -> gone.await());
    tab.evaluate(
        """
        void fetch('gone').then(() => {
          const agreed = confirm('Sure?');
          report('answers', agreed + ' ' + prompt('Name?', 'Ada'));
        })\
        """,
        soon());
    first.context().detach();
    gone.countDown();

    Visit second = resume();
    assertThat(second.next(TabEvent.DialogOpened.class).message()).isEqualTo("Sure?");
    second.same(tab).answerDialog(false, null, soon());
    second.next(TabEvent.DialogClosed.class);
    second.next(TabEvent.DialogOpened.class);
    second.context().detach();

    Visit third = resume();
    assertThat(third.events()).contains(new TabEvent.DialogOpened("prompt", "Name?", "Ada"));
    assertThatThrownBy(() -> at(third.same(tab), 5, 5)).isInstanceOf(DialogOpen.class);
    third.same(tab).answerDialog(true, "Grace", soon());
    third.next(TabEvent.DialogClosed.class);
    site.probe().saw("answers", "false Grace");
    assertThat(at(third.same(tab), 5, 5).has("number")).isTrue();
  }

  @Test
  void twoServersShareItAndEitherMayLeave() {
    int depth = tab.evaluate(HOOK_DEPTH, soon()).asInt();
    Visit second = resume();
    BrowserTab shared = second.same(tab);

    load(shared);
    assertThat(at(shared, 5, 5)).isEqualTo(at(tab, 5, 5));
    assertThat(tab.evaluate(HOOK_DEPTH, soon()).asInt()).isEqualTo(depth);
    second.context().newTab(soon());
    first.next(TabEvent.Opened.class);

    second.context().detach();
    load(tab);
    Eventually.passes(() -> assertThat(tab.evaluate("innerWidth", soon()).asInt()).isEqualTo(900));
    tab.evaluate("$('export').click()", soon());
    assertThat(first.next(TabEvent.DownloadEnded.class).file()).hasContent("a,b");
  }

  private void load(BrowserTab in) {
    int before = site.probe().reports("inner").size();
    in.navigate(site.url("form"), soon());
    Eventually.passes(() -> assertThat(site.probe().reports("inner")).hasSizeGreaterThan(before));
  }

  private static JsonNode at(BrowserTab tab, int x, int y) {
    return tab.top().call("at", Json.object().put("x", x).put("y", y), soon());
  }

  private Visit resume() {
    return new Visit(source().resume(address, options(), soon()).orElseThrow());
  }

  private BrowserSource source() {
    BrowserSource source = RemoteBrowsers.source(TestGrid.shared().in(Settings.defaults(), kind));
    sources.add(source);
    return source;
  }

  private BrowserOptions options() {
    return new BrowserOptions(kind, false, ContextOptions.of(new Size(900, 400)));
  }

  private static Deadline soon() {
    return Deadline.in(Duration.ofSeconds(60));
  }
}
