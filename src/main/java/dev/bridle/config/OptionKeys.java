package dev.bridle.config;

import java.util.List;
import java.util.Map;

/** How browsers present themselves and reach sites. A workspace may choose each for itself. */
public final class OptionKeys {
  static final Section SECTION = new Section();

  private static final List<String> DEVICES =
      List.of("phone", "tablet", "iphone", "ipad", "laptop", "desktop", "none");

  private static final List<String> GRANTABLE =
      List.of(
          "geolocation",
          "notifications",
          "clipboard-read",
          "clipboard-write",
          "camera",
          "microphone",
          "midi",
          "persistent-storage");

  public static final Setting<String> DEVICE =
      SECTION.declare(
          "browser.device",
          Types.choice(String.join(", ", DEVICES), DEVICES, Map.of("android", "phone")),
          "none",
          "A preset for the size, scale, mobile, touch and user agent.");

  public static final Setting<Double> SCALE =
      SECTION.declare("browser.scale", PersonaTypes.SCALE, 1.0, "Device pixels to a CSS pixel.");

  public static final Setting<Boolean> MOBILE =
      SECTION.declare(
          "browser.mobile",
          Types.SWITCH,
          false,
          "Lay pages out by their viewport tag, as a phone does.");

  public static final Setting<Boolean> TOUCH =
      SECTION.declare(
          "browser.touch", Types.SWITCH, false, "Tell pages that there is a touch screen.");

  public static final Setting<String> USER_AGENT =
      SECTION.declare(
          "browser.user_agent",
          PersonaTypes.USER_AGENT,
          null,
          "The user agent. Client hints and navigator.platform follow it.");

  public static final Setting<String> LOCALE =
      SECTION.declare(
          "browser.locale",
          PersonaTypes.LOCALE,
          null,
          "Sets Accept-Language, navigator.language and the formats of Intl.");

  public static final Setting<String> TIME_ZONE =
      SECTION.declare("browser.time_zone", PersonaTypes.TIME_ZONE, null, "The time zone of pages.");

  public static final Setting<String> COLOR_SCHEME =
      SECTION.declare(
          "browser.color_scheme",
          Types.choice("light or dark", List.of("light", "dark"), Map.of()),
          null,
          "The colour scheme that pages are told is preferred.");

  public static final Setting<Map<String, String>> GEOLOCATION =
      SECTION.declare(
          "browser.geolocation",
          PersonaTypes.POSITION,
          null,
          "The position, which every site may then read.");

  public static final Setting<List<String>> PERMISSIONS =
      SECTION.declare(
          "browser.permissions",
          Types.list("any of " + String.join(", ", GRANTABLE), String.join("|", GRANTABLE)),
          List.of(),
          "What every site may do without asking.");

  public static final Setting<Map<String, String>> HEADERS =
      SECTION.declare(
          "browser.headers",
          RequestTypes.HEADERS,
          null,
          "Extra headers for every request, to every site.");

  public static final Setting<Map<String, String>> CREDENTIALS =
      SECTION.declare(
          "browser.credentials",
          RequestTypes.CREDENTIALS,
          null,
          "Answers HTTP authentication. With no origin, any site that asks is given it.");

  public static final Setting<Map<String, String>> PROXY =
      SECTION.declare(
          "browser.proxy",
          RequestTypes.PROXY,
          null,
          "An upstream proxy for all requests, loopback's too, except to the hosts in bypass.");

  public static final Setting<Boolean> IGNORE_CERTIFICATE_ERRORS =
      SECTION.declare(
          "browser.ignore_certificate_errors",
          Types.SWITCH,
          false,
          "Accept any HTTPS certificate, such as a self-signed one.");

  public static final Setting<Boolean> BLOCK_IMAGES =
      SECTION.declare("browser.block_images", Types.SWITCH, false, "Load no images.");

  public static final Setting<Boolean> BLOCK_MEDIA =
      SECTION.declare("browser.block_media", Types.SWITCH, false, "Load no audio or video.");

  private OptionKeys() {}

  public static List<Setting<?>> all() {
    return List.copyOf(SECTION.settings());
  }
}
