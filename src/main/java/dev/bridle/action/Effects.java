package dev.bridle.action;

import dev.bridle.action.shape.Doc;
import org.jspecify.annotations.Nullable;

/** What an action caused, for a program. */
public record Effects(
    @Doc("The current tab; absent if the last one closed.") @Nullable String tab,
    @Doc("Its address.") @Nullable String url,
    @Doc("Its title, if the page could be read.") @Nullable String title,
    @Doc("The HTTP status of a newly loaded page.") @Nullable Integer status,
    @Doc("Whether the text holds a new page's snapshot.") boolean newPage,
    @Doc("Whether any line of the snapshot changed.") boolean changed,
    @Doc("What the page was still doing when the reply was made.") @Nullable String busy,
    @Doc("The dialog that is now open.") @Nullable Dialog dialog) {

  /** A dialog that waits for an answer. */
  public record Dialog(
      @Doc("alert, confirm, prompt or beforeunload.") String type,
      @Doc("What it says.") String message) {}
}
