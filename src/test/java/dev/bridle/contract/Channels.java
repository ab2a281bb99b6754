package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.origin.Origin;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Site;
import dev.bridle.testing.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The ways out of {@code pages/channels.html}. Each attempt is aimed at a witness of its own. */
final class Channels implements AutoCloseable {
  private static final List<String> LEAVING =
      List.of("navigation", "redirect", "refresh", "form", "popup", "download");

  private static final List<String> STAYING =
      List.of(
          "frame",
          "image",
          "script",
          "style",
          "media",
          "fetch",
          "redirected_fetch",
          "beacon",
          "events",
          "socket",
          "worker",
          "shared_worker",
          "service_worker",
          "prefetch");

  /** A browser behind a proxy may not try these at all, even for an origin that is allowed. */
  static final List<String> UNUSUAL =
      List.of("speculative_prefetch", "prerender", "stun", "turn", "transport");

  private static final String WORKER =
      """
      const sent = fetch(location.search.slice(1), {mode: 'no-cors'}).catch(() => {});
      self.oninstall = event => event.waitUntil(sent);
      """;

  record Attempt(String channel, String scheme, Witness witness) {
    String origin() {
      return witness.origin(scheme);
    }

    boolean arrived() {
      return witness.contacts() > 0;
    }

    @Override
    public String toString() {
      return channel + " over " + scheme;
    }
  }

  private final Site site;
  private final Agent agent;
  private final List<Attempt> all = new ArrayList<>();

  Channels(Site site, Agent agent) {
    this.site = site;
    this.agent = agent;
    site.resource("channels", "pages/channels.html")
        .handle("redirect", request -> request.redirect(request.queryParam("to")))
        .handle("worker.js", request -> request.contentType("text/javascript").result(WORKER));
  }

  /**
   * Tries every channel twice in one browser, first at a forbidden origin and then at an allowed
   * one. Asserts that all of the second kind arrive and none of the first.
   *
   * @return the forbidden attempts that the browser is known to have made
   */
  List<Attempt> tryAllUnderAnAllowlist() {
    List<String> usual = Stream.concat(STAYING.stream(), LEAVING.stream()).toList();
    List<Attempt> unusual = aim(UNUSUAL);
    List<Attempt> forbidden = aim(usual);
    List<Attempt> allowed = aim(usual);
    List<String> origins = new ArrayList<>(allowed.stream().map(Attempt::origin).toList());
    origins.add(Origin.of(site.url("")).orElseThrow().toString());
    agent.call(
        "session",
        "action",
        "open",
        "timeout_ms",
        60_000,
        "options",
        Map.of("allow_origins", origins));

    visit();
    unusual.forEach(this::start);
    for (int i = 0; i < allowed.size(); i++) {
      for (Attempt attempt : List.of(forbidden.get(i), allowed.get(i))) {
        if (LEAVING.contains(attempt.channel())) {
          visit();
        }
        start(attempt);
      }
      assertThat(Eventually.holds(allowed.get(i)::arrived))
          .as("the allowed %s arrives", allowed.get(i))
          .isTrue();
    }
    visit();

    assertThat(forbidden).noneMatch(Attempt::arrived);
    assertThat(unusual).noneMatch(Attempt::arrived);
    return forbidden;
  }

  /** Over both schemes. */
  List<Attempt> aim(List<String> channels) {
    List<Attempt> attempts =
        channels.stream()
            .flatMap(name ->
                Stream.of("http", "https").map(scheme -> new Attempt(name, scheme, new Witness())))
            .toList();
    all.addAll(attempts);
    return attempts;
  }

  void visit() {
    agent.call("navigate", "url", site.url("channels"));
  }

  void start(Attempt attempt) {
    agent.call(
        "evaluate",
        "script",
        "void channels.%s('%s/out')".formatted(attempt.channel(), attempt.origin()));
  }

  /** Those of which no reply has told. */
  List<Attempt> untold(List<Attempt> attempts) {
    String told = String.join("\n", agent.replies());
    return attempts.stream()
        .filter(attempt -> !told.contains(attempt.origin() + " (it is not in"))
        .toList();
  }

  @Override
  public void close() {
    all.forEach(attempt -> attempt.witness().close());
  }
}
