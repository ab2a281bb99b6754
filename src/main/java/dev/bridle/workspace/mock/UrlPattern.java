package dev.bridle.workspace.mock;

/**
 * The end of an address, or all of it, with {@code *} for any text. The query counts only if the
 * pattern has a {@code ?} or a {@code =}.
 */
public record UrlPattern(String text) {
  public boolean matches(String url) {
    int query = url.indexOf('?');
    boolean withQuery = text.contains("?") || text.contains("=");
    String subject = withQuery || query < 0 ? url : url.substring(0, query);
    return covers(subject)
        || (subject.endsWith("/") && covers(subject.substring(0, subject.length() - 1)));
  }

  /** No regular expression, so that no pattern takes long. */
  private boolean covers(String url) {
    boolean whole = text.startsWith("http://") || text.startsWith("https://");
    String[] parts = (whole ? text : "*" + text).split("\\*", -1);
    if (parts.length == 1 || !url.startsWith(parts[0])) {
      return url.equals(text);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      at = url.indexOf(parts[i], at);
      if (at < 0) {
        return false;
      }
      at += parts[i].length();
    }
    String last = parts[parts.length - 1];
    return url.length() - last.length() >= at && url.endsWith(last);
  }
}
