package dev.bridle.config;

/** Saved logins. */
public final class LoginKeys {
  static final Section SECTION = new Section();

  public static final Setting<Boolean> SAVE =
      SECTION.declare(
          "logins.save",
          Types.SWITCH,
          true,
          "Keep cookies and site storage in the store. If false, they end with the server.");

  private LoginKeys() {}
}
