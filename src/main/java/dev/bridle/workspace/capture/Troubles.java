package dev.bridle.workspace.capture;

/**
 * What went wrong in the pages during a call.
 *
 * @param errors console errors and exceptions
 * @param failedRequests for documents, and by fetch and XMLHttpRequest
 * @param pages how many navigations, from the newest back, hold them all
 */
public record Troubles(int errors, int failedRequests, int pages) {
  static final Troubles NONE = new Troubles(0, 0, 0);

  public boolean any() {
    return errors + failedRequests > 0;
  }
}
