package dev.bridle.workspace.logins;

import dev.bridle.browser.Cookie;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Site data that went into or came out of a browser, and what did not. */
public record Transfer(SiteData data, List<Skipped> skipped) {
  /** {@code site} is an origin, or a cookie's domain if {@code cookie} gives its name. */
  public record Skipped(String site, @Nullable String cookie, String reason) {
    static Skipped of(Cookie cookie, String reason) {
      return new Skipped(cookie.domain(), cookie.name(), reason);
    }

    static Skipped of(String origin, String reason) {
      return new Skipped(origin, null, reason);
    }
  }
}
