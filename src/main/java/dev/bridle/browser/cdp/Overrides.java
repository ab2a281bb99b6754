package dev.bridle.browser.cdp;

import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.ContextOptions.Persona;
import dev.bridle.browser.ContextOptions.Position;
import dev.bridle.browser.ContextOptions.Screen;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.Size;
import dev.bridle.browser.UserAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A context's options as commands. Each option has its place in the list whatever its value, so two
 * lists tell what must be sent to get from one state to the other.
 */
final class Overrides {
  /** A kind of target. Each takes the commands of those before it, and more. */
  enum Kind {
    WORKER,
    FRAME,
    TAB
  }

  /** {@code from} is the first kind of target that takes it. */
  record Command(Kind from, String method, ObjectNode parameters) {
    boolean isFor(Kind kind) {
      return kind.compareTo(from) >= 0;
    }

    /** Whether it sets something for a whole process, for as long as its sender lives. */
    boolean isShared() {
      return method.equals(LOCALE) || method.equals(TIME_ZONE);
    }
  }

  private static final String LOCALE = "Emulation.setLocaleOverride";
  private static final String TIME_ZONE = "Emulation.setTimezoneOverride";
  private static final int FINGERS = 5;

  /** How a new target is. No context has this size, so a tab is always given its own. */
  static final Overrides NONE = new Overrides(ContextOptions.of(new Size(0, 0)), null);

  private final List<Command> commands = new ArrayList<>();

  Overrides(ContextOptions options, @Nullable Interceptor interceptor) {
    addScreen(options.screen());
    addPersona(options.persona());
    addNetwork(options.network(), interceptor);
  }

  /** What takes a target from the earlier state to this one. */
  List<Command> since(Overrides earlier, Kind kind) {
    List<Command> changed = new ArrayList<>();
    for (int i = 0; i < commands.size(); i++) {
      Command now = commands.get(i);
      if (now.isFor(kind) && !now.parameters().equals(earlier.commands.get(i).parameters())) {
        changed.add(now);
      }
    }
    return changed;
  }

  private void addScreen(Screen screen) {
    Size size = screen.viewport();
    ObjectNode metrics =
        add(Kind.TAB, "Emulation.setDeviceMetricsOverride")
            .put("width", size.width())
            .put("height", size.height())
            .put("deviceScaleFactor", screen.scale())
            .put("mobile", screen.mobile());
    if (screen.mobile()) {
      boolean upright = size.height() >= size.width();
      metrics.put("screenWidth", size.width()).put("screenHeight", size.height());
      metrics
          .putObject("screenOrientation")
          .put("type", upright ? "portraitPrimary" : "landscapePrimary")
          .put("angle", upright ? 0 : 90);
    }
    add(Kind.FRAME, "Emulation.setTouchEmulationEnabled")
        .put("enabled", screen.touch())
        .put("maxTouchPoints", FINGERS);
  }

  private void addPersona(Persona persona) {
    String text = persona.userAgent();
    String locale = persona.locale();
    ObjectNode identity =
        add(Kind.WORKER, "Emulation.setUserAgentOverride").put("userAgent", orEmpty(text));
    if (text != null) {
      var agent = new UserAgent(text);
      identity.put("platform", agent.platform().legacyName());
      ClientHints.of(agent).ifPresent(hints -> identity.set("userAgentMetadata", hints));
    }
    if (locale != null) {
      identity.put("acceptLanguage", String.join(",", persona.languages()));
    }
    add(Kind.WORKER, LOCALE).put("locale", orEmpty(locale));
    add(Kind.WORKER, TIME_ZONE).put("timezoneId", orEmpty(persona.timeZone()));
    add(Kind.FRAME, "Emulation.setEmulatedMedia")
        .putArray("features")
        .addObject()
        .put("name", "prefers-color-scheme")
        .put("value", orEmpty(persona.colorScheme()));
    Position position = persona.position();
    if (position == null) {
      add(Kind.TAB, "Emulation.clearGeolocationOverride");
    } else {
      add(Kind.TAB, "Emulation.setGeolocationOverride")
          .put("latitude", position.latitude())
          .put("longitude", position.longitude())
          .put("accuracy", position.accuracy());
    }
  }

  private void addNetwork(ContextOptions.Network network, @Nullable Interceptor interceptor) {
    ObjectNode headers = add(Kind.WORKER, "Network.setExtraHTTPHeaders").putObject("headers");
    network.headers().forEach(headers::put);
    add(Kind.FRAME, "Security.setIgnoreCertificateErrors")
        .put("ignore", network.ignoreCertificateErrors());
    boolean intercepting = interceptor != null && interceptor.origins().isEmpty();
    // What comes from the page's memory is never held, and what a verdict gave would stay there.
    add(Kind.WORKER, "Network.setCacheDisabled").put("cacheDisabled", intercepting);

    List<ObjectNode> held = new ArrayList<>();
    ContextOptions.Proxy proxy = network.proxy();
    // A challenge is reported only for a request that was held.
    if (intercepting || network.login() != null || (proxy != null && proxy.login() != null)) {
      held.add(Json.object().put("urlPattern", "*"));
    } else if (interceptor != null) {
      for (String origin : interceptor.origins()) {
        held.add(Json.object().put("urlPattern", origin + "/*").put("resourceType", "Document"));
      }
    }
    if (network.blockImages()) {
      held.add(Json.object().put("resourceType", "Image"));
    }
    if (network.blockMedia()) {
      held.add(Json.object().put("resourceType", "Media"));
    }
    if (held.isEmpty()) {
      add(Kind.WORKER, "Fetch.disable");
    } else {
      add(Kind.WORKER, "Fetch.enable")
          .put("handleAuthRequests", true)
          .putArray("patterns")
          .addAll(held);
    }
  }

  private ObjectNode add(Kind from, String method) {
    ObjectNode parameters = Json.object();
    commands.add(new Command(from, method, parameters));
    return parameters;
  }

  private static String orEmpty(@Nullable String text) {
    return Objects.requireNonNullElse(text, "");
  }
}
