package dev.bridle.config;

/** Where secrets come from. */
public final class SecretKeys {
  static final Section SECTION = new Section();

  static {
    SECTION.declare("secrets.dirs", Types.unavailable("secret store"), null, "Folders of secrets.");
  }

  private SecretKeys() {}
}
