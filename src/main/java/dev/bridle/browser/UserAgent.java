package dev.bridle.browser;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a user agent's text implies, so that a driver can make the browser's other signs agree. */
public record UserAgent(String text) {
  /** An operating system, by its names in client hints and in {@code navigator.platform}. */
  public record Platform(String name, String legacyName, String version) {}

  public Platform platform() {
    if (text.contains("Android")) {
      return new Platform("Android", "Linux armv81", find("Android ([\\d.]+)").orElse(""));
    }
    if (text.contains("iPhone") || text.contains("iPad")) {
      return new Platform("iOS", text.contains("iPad") ? "iPad" : "iPhone", dotted("OS ([\\d_]+)"));
    }
    if (text.contains("Windows")) {
      return new Platform("Windows", "Win32", find("Windows NT ([\\d.]+)").orElse(""));
    }
    if (text.contains("Macintosh")) {
      return new Platform("macOS", "MacIntel", dotted("Mac OS X ([\\d_.]+)"));
    }
    if (text.contains("CrOS")) {
      return new Platform("Chrome OS", "Linux x86_64", "");
    }
    return text.contains("Linux")
        ? new Platform("Linux", "Linux x86_64", "")
        : new Platform("", "", "");
  }

  public boolean isMobile() {
    return text.contains("Mobile");
  }

  /** The version that follows a product's name, such as {@code Chrome}. */
  public Optional<String> version(String product) {
    return find(product + "/(\\d[\\d.]*)");
  }

  /** An Android device's model, or nothing. */
  public String model() {
    return find("Android [\\d.]+; ([^;)]+)").orElse("");
  }

  private String dotted(String pattern) {
    return find(pattern).orElse("").replace('_', '.');
  }

  private Optional<String> find(String pattern) {
    Matcher found = Pattern.compile(pattern).matcher(text);
    return found.find() ? Optional.of(found.group(1)) : Optional.empty();
  }
}
