package dev.bridle.toolset.workspace;

import dev.bridle.action.Effects;
import dev.bridle.action.shape.Doc;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where the browser is after an operation. */
public record Place(
    @Doc("The page's address.") String url,
    @Doc("Its title.") String title,
    @Doc("A dialog that waits for the dialog tool.") Effects.@Nullable Dialog dialog) {
  private static final Duration TIME_TO_TELL = Duration.ofSeconds(2);

  static Place of(Job job) {
    Tab tab = job.call().browser().openTabs().flatMap(Tabs::current).orElse(null);
    return tab == null
        ? new Place("about:blank", "", null)
        : new Place(
            tab.url(),
            tab.title(job.call().deadline().atMost(TIME_TO_TELL)),
            tab.dialog().map(open -> new Effects.Dialog(open.type(), open.message())).orElse(null));
  }
}
