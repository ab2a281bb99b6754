package dev.bridle.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.config.Type.Kind;
import dev.bridle.text.Headers;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The types of the options that go with a browser's requests. Each may hold a password. */
final class RequestTypes {
  static final Type<Map<String, String>> HEADERS =
      new Fields(
              "a map of names to values, or lines of `Name: value`",
              RequestTypes::headerLines,
              RequestTypes::checkHeaders)
          .as(Kind.SECRET, "HEADERS");

  static final Type<Map<String, String>> CREDENTIALS =
      new Fields(
              "`{username, password, origin}`, `https://USER:PASSWORD@HOST` or `USER:PASSWORD`",
              RequestTypes::login,
              RequestTypes::checkLogin)
          .as(Kind.SECRET, "LOGIN");

  static final Type<Map<String, String>> PROXY =
      new Fields(
              "`{server, username, password, bypass}` or `http://USER:PASSWORD@HOST:PORT`, with the"
                  + " scheme http, https or socks5",
              text -> Map.of("server", text),
              RequestTypes::checkProxy)
          .as(Kind.SECRET, "URL");

  private static final String BROWSERS_OWN =
      "host|connection|content-length|transfer-encoding|keep-alive|upgrade|te|trailer|proxy-.*";

  private RequestTypes() {}

  private static Map<String, String> headerLines(String text) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (String line : text.lines().filter(each -> !each.isBlank()).toList()) {
      String[] parts = line.split(":", 2);
      if (parts.length < 2) {
        throw new Flaw("a line has no colon");
      }
      if (headers.put(parts[0], parts[1]) != null) {
        throw new Flaw("a header is given twice");
      }
    }
    return headers;
  }

  private static Map<String, String> checkHeaders(Map<String, String> given) {
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (var header : given.entrySet()) {
      String name = header.getKey().strip();
      String value = header.getValue().strip();
      Headers.flaw(name, value)
          .ifPresent(why -> {
            throw new Flaw(why);
          });
      if (lower(name).matches(BROWSERS_OWN)) {
        throw new Flaw("only the browser can set " + name);
      }
      if (lower(name).matches("user-agent|cookie")) {
        throw new Flaw(
            lower(name).equals("cookie")
                ? "cookies come from the browser's own store"
                : name + " is set by the option user_agent");
      }
      if (headers.put(name, value) != null) {
        throw new Flaw(name + " is given twice");
      }
    }
    return headers;
  }

  private static Map<String, String> login(String text) {
    if (lower(text).matches("(?s)https?://.*")) {
      return Map.of("origin", text);
    }
    String[] parts = text.split(":", 2);
    if (parts.length < 2) {
      throw new Flaw("there is no colon between the user and the password");
    }
    return Map.of("username", parts[0], "password", parts[1]);
  }

  private static Map<String, String> checkLogin(Map<String, String> given) {
    Map<String, String> parts = Fields.named(given, "username", "password", "origin");
    String origin = parts.get("origin");
    if (origin != null) {
      Address address = Address.of(origin, "origin", parts);
      if (!address.scheme().matches("https?")) {
        throw new Flaw("its origin does not start with http:// or https://");
      }
      parts.put("origin", address.origin());
    }
    if (!parts.containsKey("username") && !parts.containsKey("password")) {
      throw new Flaw("it has no username and no password");
    }
    return withSoundLogin(parts);
  }

  private static Map<String, String> checkProxy(Map<String, String> given) {
    Map<String, String> parts = Fields.named(given, "server", "username", "password", "bypass");
    Address address = Address.of(parts.getOrDefault("server", ""), "server", parts);
    String scheme =
        switch (address.scheme()) {
          case "", "http" -> "http";
          case "https" -> "https";
          case "socks5", "socks5h" -> "socks5";
          default -> throw new Flaw("its scheme is not one of those allowed");
        };
    int port = address.port() > 0 ? address.port() : Address.usualPort(scheme);
    parts.put("server", scheme + "://" + address.host() + ":" + port);
    List<String> bypass =
        Arrays.stream(lower(parts.getOrDefault("bypass", "")).split("[,;\\s]", -1))
            .filter(host -> !host.isEmpty())
            .toList();
    if (!bypass.stream().allMatch(host -> host.matches("[a-z0-9*._:/\\[\\]-]+"))) {
      throw new Flaw("bypass holds something that is not a host, such as *.example.com");
    }
    parts.compute("bypass", (_, _) -> bypass.isEmpty() ? null : String.join(",", bypass));
    return withSoundLogin(parts);
  }

  private static Map<String, String> withSoundLogin(Map<String, String> parts) {
    String login = parts.getOrDefault("username", "") + parts.getOrDefault("password", "");
    if (login.chars().anyMatch(Character::isISOControl)) {
      throw new Flaw("the username or the password holds a control character");
    }
    return parts;
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** {@code scheme} is empty, and {@code port} is 0, where none was written. */
  private record Address(String scheme, String host, int port) {
    private static final Pattern FORM =
        Pattern.compile(
            "(?i)(?:([a-z0-9]+)://)?(?:(.*)@)?([a-z0-9._-]+|\\[[0-9a-f:.]+])(?::(\\d{1,5}))?/?");

    /** A login before the host goes into {@code parts}. */
    static Address of(String text, String part, Map<String, String> parts) {
      Matcher found = FORM.matcher(text.strip());
      if (!found.matches()) {
        throw new Flaw("its " + part + " is not a scheme, a host and a port, with no path");
      }
      int port = found.group(4) == null ? 0 : Integer.parseInt(found.group(4));
      if (found.group(4) != null && (port < 1 || port > 65_535)) {
        throw new Flaw("its port is not from 1 to 65535");
      }
      if (found.group(2) != null) {
        String[] login = found.group(2).split(":", 2);
        parts.putIfAbsent("username", decode(login[0]));
        parts.putIfAbsent("password", login.length > 1 ? decode(login[1]) : "");
        parts.values().removeIf(String::isEmpty);
      }
      return new Address(
          lower(Objects.requireNonNullElse(found.group(1), "")), lower(found.group(3)), port);
    }

    static int usualPort(String scheme) {
      return scheme.equals("http") ? 80 : scheme.equals("https") ? 443 : 1080;
    }

    String origin() {
      return scheme + "://" + host + (port == 0 || port == usualPort(scheme) ? "" : ":" + port);
    }

    private static String decode(String text) {
      try {
        return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
      } catch (IllegalArgumentException _) {
        throw new Flaw("a % in the address is not written as %25");
      }
    }
  }
}
