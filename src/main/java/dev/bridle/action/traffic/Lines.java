package dev.bridle.action.traffic;

import dev.bridle.base.Json;
import dev.bridle.page.read.Snapshot;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Captured rows as text for a model. */
final class Lines {
  private Lines() {}

  static String head(
      int count, String noun, List<Rows.Navigation> pages, @Nullable Integer dropped) {
    return Texts.count(count, noun)
        + " in "
        + Texts.count(pages.size(), "navigation")
        + (dropped == null ? "" : " (" + dropped + " older dropped)")
        + (count == 0 ? "." : ", newest first:");
  }

  static Prose of(Views.Console console) {
    var prose = new Prose();
    for (Rows.Entry entry : console.entries()) {
      Rows.Source source = entry.source();
      String place = source.url().isEmpty() ? "" : " " + source.url() + ":" + source.line();
      prose.line(entry.level() + " " + Json.quote(entry.text()) + Foreign.phrase(place));
    }
    return prose;
  }

  static Prose of(Views.Network network) {
    var prose = new Prose();
    network.requests().forEach(request -> prose.line(of(request)));
    return prose;
  }

  static String of(Rows.Request request) {
    String outcome =
        !request.error().isNull()
            ? "failed (" + request.error().asString() + ")"
            : request.status().isNull()
                ? request.tookMs().isNull() ? "pending" : "cancelled"
                : request.status().asString();
    String took = request.tookMs().isNull() ? "" : " " + request.tookMs().asString() + " ms";
    return "%s %s %s %s %s%s"
        .formatted(
            request.id(),
            request.method(),
            Snapshot.shown(request.url()),
            outcome,
            request.type(),
            took);
  }

  static Prose of(Rows.Headers headers) {
    var prose = new Prose();
    headers.requestHeaders().forEachEntry((name, value) -> prose.line(header("> ", name, value)));
    headers.responseHeaders().forEachEntry((name, value) -> prose.line(header("< ", name, value)));
    return prose;
  }

  private static String header(String sign, String name, JsonNode value) {
    return sign + Foreign.phrase(name + ": " + value.asString());
  }
}
