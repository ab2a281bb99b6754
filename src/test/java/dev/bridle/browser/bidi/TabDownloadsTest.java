package dev.bridle.browser.bidi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.browser.TabEvent;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The events are as the protocol has them, with ids that Firefox does not send yet. */
class TabDownloadsTest {
  @Test
  void twoFromOneAddressAreToldApartByTheirIds() {
    List<TabEvent> heard = new ArrayList<>();
    var downloads = new TabDownloads(heard::add);

    downloads.onStarted(about("first"));
    downloads.onStarted(about("second"));
    downloads.onEnded(about("second"));

    String second = ((TabEvent.DownloadStarted) heard.get(1)).id();
    assertThat(heard.getLast()).isEqualTo(new TabEvent.DownloadEnded(second, null));
  }

  private static JsonNode about(String id) {
    return Json.object().put("download", id).put("url", "a").put("suggestedFilename", "a.csv");
  }
}
