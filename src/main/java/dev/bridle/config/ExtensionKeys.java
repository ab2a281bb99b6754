package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.util.List;
import java.util.Optional;

/** The Firefox or Zen that a person has open, which is reached through Bridle's extension. */
public final class ExtensionKeys {
  /** The value of {@link Keys#BROWSER} that chooses it. */
  public static final String ATTACHED = "attached";

  private static final int LONGEST_NAME = 200;

  static final Section SECTION = new Section();

  public static final Setting<Integer> PORT =
      SECTION.declare(
          "extension.port",
          Types.integer(1, 65_535),
          8765,
          "The loopback port that the extension connects to, with --browser attached.");

  public static final Setting<Boolean> ACTIVE_TAB =
      SECTION.declare(
          "extension.active_tab",
          Types.SWITCH,
          false,
          "In the attached browser, start in the tab that its user is looking at, not in a new one.");

  public static final Setting<String> CONTAINER =
      SECTION.declare(
          "extension.container",
          new Type<>(
              Kind.PLAIN,
              "NAME",
              "a name of up to " + LONGEST_NAME + " characters",
              List.of(),
              (text, _) ->
                  Optional.of(text)
                      .filter(name -> !name.isBlank() && name.length() <= LONGEST_NAME),
              name -> name),
          null,
          "In the attached browser, work in a container of this name, without its user's cookies.");

  private ExtensionKeys() {}

  public static boolean isAttached(Settings settings) {
    return settings.get(Keys.BROWSER).equals(ATTACHED);
  }
}
