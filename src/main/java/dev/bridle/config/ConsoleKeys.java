package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The web console, and the views that it lends to chat clients. */
public final class ConsoleKeys {
  static final Section SECTION = new Section();

  /** One that a Content-Security-Policy can hold. */
  private static final String SOURCE = "(https?://)?(\\*\\.)?[a-z0-9.-]+(:(\\d{1,5}|\\*))?";

  public static final Setting<List<String>> FRAME_ANCESTORS =
      SECTION.declare(
          "security.frame_ancestors",
          new Type<>(
              Kind.LIST,
              "A,B",
              "self, or origins such as https://portal.example.com, separated by commas",
              List.of(),
              (text, _) -> readAncestors(text),
              list -> String.join(",", list)),
          List.of(),
          "Who may show the console in a frame. Without it, nobody.");

  public static final Setting<String> GRID_CONSOLE =
      SECTION.declare(
          "grid.console_url",
          new Type<>(
              Kind.PLAIN,
              "URL",
              "an http or https URL, or a path on this server's origin",
              List.of(),
              (text, _) ->
                  Optional.of(text)
                      .filter(url ->
                          url.matches("(https?://[\\w.:\\[\\]-]+|(?=/))(/(?![/\\\\])[!-~]*)?")),
              text -> text),
          null,
          "Where a person's browser finds the Grid's console. Without it, at grid.url.");

  public static final Setting<Boolean> APPS =
      SECTION.declare(
          "mcp.apps", Types.SWITCH, true, "Offer the tool show to MCP clients that render apps.");

  private ConsoleKeys() {}

  /** Also as a policy spells them: apart by spaces, and with 'self' and 'none' in quotes. */
  private static Optional<List<String>> readAncestors(String text) {
    List<String> sources =
        Stream.of(text.toLowerCase(Locale.ROOT).replace("'", "").split("[,\\s]+", -1))
            .map(source -> source.replaceFirst("/$", ""))
            .filter(source -> !source.isEmpty() && !source.equals("none"))
            .toList();
    return Optional.of(sources)
        .filter(all -> all.stream().allMatch(source -> source.matches("\\*|" + SOURCE)));
  }
}
