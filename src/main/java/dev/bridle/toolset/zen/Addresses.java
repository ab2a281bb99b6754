package dev.bridle.toolset.zen;

import dev.bridle.text.Texts;
import java.util.regex.Pattern;

/** The addresses that these tools open. */
final class Addresses {
  static final String BLANK = "about:blank";

  /** A colon and digits after a name are a port. */
  private static final Pattern SCHEME =
      Pattern.compile("(?s)[a-zA-Z][a-zA-Z0-9+.-]*:(?!\\d+(?:[/?#]|$)).*");

  private Addresses() {}

  static String of(String given) {
    String text = given.strip();
    String url = SCHEME.matcher(text).matches() ? text : "https://" + text;
    if (!url.equals(BLANK) && !url.matches("(?is)https?://[^/?#\\s]+([/?#].*)?")) {
      throw Fault.invalid(
          Texts.quote(text)
              + " cannot be opened. Give an http or https address, a bare host or about:blank.");
    }
    return url;
  }

  /**
   * Whether a tab at {@code present} is at {@code wanted}, which may lack the slash after its host.
   */
  static boolean same(String present, String wanted) {
    return present.equals(wanted)
        || (present.equals(wanted + "/") && wanted.matches("[^/]+//[^/]+"));
  }
}
