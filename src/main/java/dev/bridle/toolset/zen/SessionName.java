package dev.bridle.toolset.zen;

import dev.bridle.base.Json;
import dev.bridle.server.auth.Digests;
import dev.bridle.text.Texts;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Where a session lives.
 *
 * @param container null for the default session, which works in the user's own tabs
 */
record SessionName(String workspace, @Nullable String container) {
  private static final String USUAL = "default";
  private static final int LONGEST = 200;
  private static final int SHOWN = 60;

  static SessionName in(ObjectNode arguments) {
    String namespace = part(arguments, "namespace");
    String session = part(arguments, "session");
    if (namespace.equals(USUAL) && session.equals(USUAL)) {
      return new SessionName(USUAL, null);
    }
    String digest =
        Digests.sha256(Json.text(Json.array().add(namespace).add(session)))
            .replaceAll("\\W", "")
            .substring(0, 16);
    String shown = namespace.equals(USUAL) ? session : namespace + "/" + session;
    // Two pairs must never come to one container, whatever their characters.
    boolean plain = shown.length() <= SHOWN && (namespace + session).matches("[\\w.-]+");
    return new SessionName(
        "zen-" + digest,
        plain ? shown : Texts.shorten(shown.replaceAll("\\p{Cc}", " "), SHOWN) + " " + digest);
  }

  private static String part(ObjectNode arguments, String name) {
    String text = arguments.path(name).asString(USUAL);
    if (text.isBlank() || text.length() > LONGEST) {
      throw Fault.invalid(
          name
              + " must not be blank, nor have over "
              + LONGEST
              + " characters. Leave it out for the user's own tab.");
    }
    return text;
  }
}
