package dev.bridle.workspace.logins;

import dev.bridle.browser.Cookie;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that sites have stored in a workspace. Places come in the order of their last change.
 *
 * @param lasting localStorage and IndexedDB
 * @param session the current tab's sessionStorage
 */
public record SiteData(List<Cookie> cookies, List<SiteStorage> lasting, List<SiteStorage> session) {
  public static final SiteData NONE = new SiteData(List.of(), List.of(), List.of());

  public boolean isEmpty() {
    return equals(NONE);
  }

  /** Of the storage, in characters. */
  long size() {
    return Stream.concat(lasting.stream(), session.stream()).mapToLong(SiteStorage::size).sum();
  }

  @Override
  public String toString() {
    return cookies.size() + " cookies and " + lasting.size() + " places";
  }
}
