package dev.bridle.flow;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.testing.Site;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Serves the {@link App}s, redesigned as a test says, and knows what was really acted on. */
final class AppSite implements AutoCloseable {
  private static final Duration SLOW = Duration.ofMillis(1200);

  final Site site = new Site();
  private final List<String> deeds = new CopyOnWriteArrayList<>();
  private volatile List<String> redesigns = List.of();

  AppSite() {
    site.handle(
        "harness.js",
        request ->
            request
                .contentType("text/javascript")
                .header("Cache-Control", "no-store")
                .result(
                    "window.redesigns = "
                        + redesigns.stream().map(Json::quote).toList()
                        + ";"
                        + Site.resourceText("apps/harness.js")));
    site.handle(
        "vue.js",
        request ->
            request
                .contentType("text/javascript")
                .result(
                    Files.readAllBytes(
                        Path.of("src/test/node/node_modules/vue/dist/vue.global.prod.js"))));
    site.handle("did", request -> note(request.body()));
    site.handle("api", _ -> answerInTime());
    site.handle(
        "account",
        request -> {
          note("login " + new TreeMap<>(request.formParamMap()));
          answerInTime();
          request.html("<h1>Your account</h1>");
        });
    for (String page :
        Stream.concat(Stream.of(App.values()).map(App::page), Stream.of("card")).toList()) {
      site.document(
          page,
          "<!doctype html><title>App</title><link rel=icon href=data:,><body>"
              + Site.resourceText("apps/" + page + ".html")
                  .replace("{HARNESS}", "<script src=harness.js></script>")
                  .replace("{VUE}", "<script src=vue.js></script>"));
    }
  }

  /** Starts a new count of deeds. */
  void redesign(List<String> names) {
    redesigns = names;
    deeds.clear();
  }

  List<String> deeds() {
    return List.copyOf(deeds);
  }

  @Override
  public void close() {
    site.close();
  }

  private synchronized void note(String deed) {
    if (deeds.isEmpty() || !deeds.getLast().equals(deed)) {
      deeds.add(deed);
    }
  }

  private void answerInTime() {
    if (redesigns.contains("slow")) {
      Deadline.in(SLOW).pause(SLOW);
    }
  }
}
