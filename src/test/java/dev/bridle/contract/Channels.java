package dev.bridle.contract;

import dev.bridle.testing.Agent;
import dev.bridle.testing.Site;
import dev.bridle.testing.Witness;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The ways out of {@code pages/channels.html}, each aimed at a witness of its own. */
final class Channels implements AutoCloseable {
  private static final Set<String> LEAVING =
      Set.of("navigation", "redirect", "refresh", "form", "popup", "download", "frame");

  record Attempt(String channel, String scheme, Witness witness) {
    String origin() {
      return witness.origin(scheme);
    }

    @Override
    public String toString() {
      return channel + " over " + scheme;
    }
  }

  private final Site site;
  private final List<Attempt> attempts = new ArrayList<>();
  private boolean onPage;

  Channels(Site site, List<String> names, String... schemes) {
    this.site = site;
    site.resource("channels", "pages/channels.html")
        .handle("redirect", request -> request.redirect(request.queryParam("to")))
        .handle(
            "worker.js",
            request ->
                request
                    .contentType("text/javascript")
                    .result(
                        "const sent = fetch(location.search.slice(1), {mode: 'no-cors'}).catch(() => {});"
                            + "self.oninstall = event => event.waitUntil(sent);"));
    for (String scheme : schemes) {
      names.forEach(name -> attempts.add(new Attempt(name, scheme, new Witness())));
    }
  }

  List<Attempt> attempts() {
    return attempts;
  }

  void start(Attempt attempt, Agent agent) {
    if (!onPage) {
      agent.call("navigate", "url", site.url("channels"));
    }
    onPage = !LEAVING.contains(attempt.channel());
    agent.call(
        "evaluate",
        "script",
        "void channels.%s('%s/out')".formatted(attempt.channel(), attempt.origin()));
  }

  @Override
  public void close() {
    attempts.forEach(attempt -> attempt.witness().close());
  }
}
