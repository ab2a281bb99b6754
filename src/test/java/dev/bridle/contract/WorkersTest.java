package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A driver holds new targets until it has set them up. It must let every kind of worker go. */
class WorkersTest extends Contract {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "postMessage('ran')|new Worker('worker.js').onmessage = heard",
        "onconnect = (e) => e.ports[0].postMessage('ran')|new SharedWorker('worker.js').port.onmessage = heard",
        "onmessage = (e) => e.source.postMessage('ran')|const all = navigator.serviceWorker; all.onmessage = heard; all.register('worker.js'); all.ready.then((r) => r.active.postMessage(0))",
      })
  void aWorkerRunsAndKeepsNoActionWaiting(String worker, String start) {
    site.handle("worker.js", request -> request.contentType("text/javascript").result(worker));
    String reply =
        open("<p>Hi<script>const heard = (e) => report('worker', e.data); " + start + "</script>");
    page.saw("worker", "ran");
    assertThat(reply).doesNotContain("Still busy");
  }
}
