package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Contract;
import dev.bridle.testing.Eventually;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DownloadsTest extends Contract {
  private static final String REPORT = "workspace://files/downloads/report.csv";

  @BeforeEach
  void offerAReport() {
    site.download("report", "report.csv", "a,b".getBytes(UTF_8));
    site.handle("plain", request -> request.contentType("text/csv").result("a,b"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "href=report",
        "href=report target=_blank",
        "href=plain download=report.csv",
        "href=# download=report.csv onclick=\"this.href = window.URL.createObjectURL(new Blob(['a,b']))\""
      })
  void aClickReportsItsDownload(String attributes) {
    open("<a " + attributes + ">Export</a>");

    assertThat(agent.call("click", "target", "css=a"))
        .contains("Downloaded " + REPORT + " (3 bytes)");
    assertThat(agent.call("files", "file", REPORT)).endsWith("a,b");
    Eventually.passes(() -> assertThat(agent.fields("tabs").path("tabs")).hasSize(1));
  }

  @Test
  void navigatingToAFileDownloadsItAndOverwritesNothing() {
    assertThat(agent.call("navigate", "url", site.url("report"))).contains(REPORT);
    assertThat(agent.call("navigate", "url", site.url("report"))).contains("report (1).csv");

    agent.call("session", "action", "close");
    assertThat(agent.call("files")).contains("2 files", REPORT, "report (1).csv");
    agent.refused(NOT_FOUND, "files", "file", REPORT + "x");
  }

  @Test
  void aSlowDownloadIsReportedByALaterCall() {
    var gate = new CountDownLatch(1);
    site.handle(
        "large",
        request -> {
          request
              .header("Content-Disposition", "attachment; filename=large.bin")
              .contentType("application/octet-stream");
          request.res().getOutputStream().write(new byte[4096]);
          request.res().flushBuffer();
          gate.await();
        });
    open("<a href=large>Export</a>");

    assertThat(agent.call("click", "target", "css=a")).contains("downloading \"large.bin\"");
    gate.countDown();
    Eventually.passes(() -> assertThat(agent.call("files")).contains("1 file"));
    assertThat(agent.replies()).anyMatch(reply -> reply.contains("Downloaded"));
  }
}
