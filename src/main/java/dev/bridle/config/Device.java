package dev.bridle.config;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A preset: values for the settings that tell one kind of device from another. */
public enum Device {
  PHONE(412, 915, 2.625, android("Mobile ")),
  TABLET(800, 1280, 2, android("")),
  IPHONE(393, 852, 3, apple("iPhone; CPU iPhone OS")),
  IPAD(820, 1180, 2, apple("iPad; CPU OS")),
  LAPTOP(1440, 900, 2, null),
  DESKTOP(1920, 1080, 1, null);

  private final int width;
  private final int height;
  private final double scale;

  /** Only what is held in the hand has one of its own. */
  private final @Nullable String userAgent;

  Device(int width, int height, double scale, @Nullable String userAgent) {
    this.width = width;
    this.height = height;
    this.scale = scale;
    this.userAgent = userAgent;
  }

  /** Empty for {@code none}. */
  public static Optional<Device> named(String name) {
    return name.equals("none")
        ? Optional.empty()
        : Optional.of(valueOf(name.toUpperCase(Locale.ROOT)));
  }

  /** The settings, with all that makes a device replaced by this one's. */
  public Settings over(Settings settings) {
    Settings sized =
        settings
            .with(Keys.WIDTH, width)
            .with(Keys.HEIGHT, height)
            .with(OptionKeys.SCALE, scale)
            .with(OptionKeys.MOBILE, userAgent != null)
            .with(OptionKeys.TOUCH, userAgent != null);
    return userAgent == null ? sized : sized.with(OptionKeys.USER_AGENT, userAgent);
  }

  private static String android(String mobile) {
    return "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko)"
        + " Chrome/150.0.0.0 "
        + mobile
        + "Safari/537.36";
  }

  private static String apple(String system) {
    return "Mozilla/5.0 ("
        + system
        + " 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6"
        + " Mobile/15E148 Safari/604.1";
  }
}
