package dev.bridle.toolset.workspace;

import dev.bridle.base.Failure;
import dev.bridle.browser.DialogOpen;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import java.util.Optional;

/** Keeps an operation in the tab that it began in, as no tool here could lead back to it. */
final class Stay {
  private final Job job;
  private final Tabs tabs;
  private final Optional<Tab> tab;

  Stay(Job job) {
    this.job = job;
    this.tabs = job.call().tabs();
    this.tab = tabs.current();
  }

  /** A slash at the end of the path makes no difference. */
  boolean isAt(String url) {
    return tab.filter(open -> !open.isGone() && bare(open.url()).equals(bare(url))).isPresent();
  }

  void comeBack() {
    tab.filter(own -> !own.isGone() && tabs.all().contains(own) && !tab.equals(tabs.current()))
        .ifPresent(own -> {
          tabs.select(own);
          job.call().workspace().news().add("The browser stays in tab " + own.id() + ".");
        });
  }

  /** Also waits for a page that the operation has sent for, which may take longer than settling. */
  void end() {
    comeBack();
    tabs.current()
        .filter(now -> now.loads().destination().isPresent() && !now.isBlocked())
        .ifPresent(now -> {
          try {
            now.awaitDocument(job.call().deadline().atMost(job.desk().pageLoadTime(job)));
          } catch (DialogOpen _) {
            // The result tells of it.
          } catch (Failure e) {
            throw new Failure(
                e.code(),
                job.operation().name() + " was done, but its page did not come.",
                e.message(),
                e);
          }
        });
  }

  private static String bare(String url) {
    return url.replaceFirst("^([^?#]*?)/(?=[?#]|$)", "$1");
  }
}
