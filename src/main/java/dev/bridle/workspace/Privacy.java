package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.page.Tabs;
import java.util.function.BooleanSupplier;

/** Keeps what pages log and request out of logs and capture while a person has the browser. */
record Privacy(BooleanSupplier handedOver) implements BrowserHook {
  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    tabs.keepPrivateWhile(handedOver);
  }
}
