package dev.bridle.workspace.logins.exchange;

import dev.bridle.base.Failure;
import dev.bridle.browser.Cookie;
import dev.bridle.workspace.logins.SiteData;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Netscape's cookies.txt, as curl, wget, yt-dlp and browser extensions have it. */
public final class CookiesTxt {
  private static final String HTTP_ONLY = "#HttpOnly_";
  private static final String NUMBER = "-?[0-9]+(?:\\.[0-9]+)?";

  /** A line whose tabs have become spaces, as in a text that was pasted. */
  private static final Pattern SPACED =
      Pattern.compile(
          "(\\S++)\\h++(\\S++)\\h++(\\S++)\\h++(\\S++)\\h++(?:("
              + NUMBER
              + ")\\h++)?(\\S++)\\h*+(.*)");

  private CookiesTxt() {}

  static SiteData read(String text) {
    List<Cookie> cookies = new ArrayList<>();
    int number = 0;
    for (String given : (Iterable<String>) text.lines()::iterator) {
      number++;
      // Files that were joined have a byte order mark further down.
      String line = given.replaceFirst("^[\\h\uFEFF]+", "");
      boolean httpOnly = line.regionMatches(true, 0, HTTP_ONLY, 0, HTTP_ONLY.length());
      if (httpOnly || !(line.isBlank() || line.startsWith("#"))) {
        String rest = httpOnly ? line.substring(HTTP_ONLY.length()) : line;
        cookies.add(cookie(fields(rest, number), httpOnly, number));
      }
      if (cookies.size() > LoginFile.MOST_COOKIES) {
        break;
      }
    }
    return new SiteData(cookies, List.of(), List.of());
  }

  /** Whether the format has a way to say this cookie. Without its partition it would go too far. */
  public static boolean holds(Cookie cookie) {
    String text = cookie.name() + cookie.value() + cookie.path();
    return cookie.partition() == null && text.chars().noneMatch(Character::isISOControl);
  }

  /** Those that it {@link #holds}. */
  public static String write(List<Cookie> cookies) {
    var text = new StringBuilder("# Netscape HTTP Cookie File\n\n");
    for (Cookie cookie : cookies.stream().filter(CookiesTxt::holds).toList()) {
      text.append(cookie.httpOnly() ? HTTP_ONLY : "");
      text.append(
          String.join(
              "\t",
              cookie.domain().replaceAll("[\\[\\]]", ""),
              flag(cookie.domain().startsWith(".")),
              cookie.path(),
              flag(cookie.secure()),
              Long.toString(Math.max(0, (long) cookie.expires())),
              cookie.name(),
              cookie.value()));
      text.append('\n');
    }
    return text.toString();
  }

  /** Seven fields. An empty value may have lost its tab. */
  private static List<String> fields(String line, int number) {
    List<String> tabbed = new ArrayList<>(List.of(line.split("\t", 7)));
    if (tabbed.size() >= 6 && !tabbed.getFirst().strip().contains(" ")) {
      tabbed.add("");
      return tabbed.stream().limit(7).map(String::strip).toList();
    }
    Matcher spaced = SPACED.matcher(line);
    if (!spaced.matches()) {
      throw wrong(number, "it does not have seven fields");
    }
    List<String> fields = new ArrayList<>();
    for (int group = 1; group <= 7; group++) {
      fields.add(spaced.group(group) == null ? "" : spaced.group(group).strip());
    }
    return fields;
  }

  private static Cookie cookie(List<String> fields, boolean httpOnly, int number) {
    boolean subdomains = flag(fields.get(1), "second", number);
    String domain =
        CookieFields.domain(fields.get(0), subdomains && !fields.get(5).startsWith("__Host-"))
            .orElseThrow(() -> wrong(number, "its first field is no host name"));
    String path = fields.get(2).isEmpty() ? "/" : fields.get(2);
    if (!path.startsWith("/")) {
      throw wrong(number, "its third field is no path");
    }
    boolean secure = flag(fields.get(3), "fourth", number);
    String expiry = fields.get(4).isEmpty() ? "0" : fields.get(4);
    if (!expiry.matches(NUMBER)) {
      throw wrong(number, "its fifth field is not a time in seconds since 1970");
    }
    double expires = CookieFields.expiry(Double.parseDouble(expiry));
    return new Cookie(fields.get(5), fields.get(6), domain, path, expires, httpOnly, secure, "");
  }

  private static boolean flag(String field, String which, int number) {
    return switch (field.toUpperCase(Locale.ROOT)) {
      case "TRUE" -> true;
      case "FALSE" -> false;
      default -> throw wrong(number, "its " + which + " field is not TRUE or FALSE");
    };
  }

  private static String flag(boolean value) {
    return value ? "TRUE" : "FALSE";
  }

  private static Failure wrong(int line, String why) {
    return LoginFile.invalid(
        "Line " + line + " is no cookie: " + why + ".",
        "Give storageState JSON, or cookies.txt lines of domain, subdomains, path, secure, expiry,"
            + " name and value.");
  }
}
