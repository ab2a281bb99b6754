package dev.bridle.browser.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.browser.grid.Sessions.Session;
import dev.bridle.config.Endpoint;
import dev.bridle.testing.Site;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class GridFilesTest {
  @Test
  void givesUpOnAGridThatFallsSilentInTheMiddleOfAFile() {
    var cancellation = new Cancellation();
    var over = new CountDownLatch(1);
    try (var site = new Site()) {
      site.handle(
          "session/s/se/files",
          request -> {
            var out = request.res().getOutputStream();
            // More than the sockets hold, so the reader has begun by the time that it is sent.
            out.write(("{\"value\":{\"contents\":\"" + "A".repeat(16 << 20)).getBytes(UTF_8));
            out.flush();
            cancellation.cancel();
            var _ = over.await(20, TimeUnit.SECONDS);
          });
      var grid = new Endpoint(URI.create(site.url("").replaceFirst("/$", "")), "");
      var files = new GridFiles(new GridClient(grid), new Session("s", "", "/downloads", false));

      assertThatThrownBy(() ->
              files.download(Path.of("a.csv"), Deadline.in(Duration.ofMinutes(1), cancellation)))
          .isInstanceOf(Deadline.Expired.class)
          .hasMessageContaining("cancelled");
      files.close();
    } finally {
      over.countDown();
    }
  }
}
