package dev.bridle.browser.bidi;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A context's permissions. Firefox grants them origin by origin, so each origin gets them while its
 * first document is held.
 */
final class Grants {
  private static final Set<String> KNOWN =
      Set.of("geolocation", "notifications", "midi", "persistent-storage");
  private static final Pattern ORIGIN = Pattern.compile("(https?://)(?:[^/@]*@)?([^/]+)");

  private final Remote remote;
  private final String context;
  private final Map<String, CompletableFuture<?>> byOrigin = new HashMap<>();
  private Set<String> names = Set.of();

  Grants(Remote remote, String context) {
    this.remote = remote;
    this.context = context;
  }

  /** Grants these to the documents that are open, and takes back any others. */
  void change(Set<String> wanted, Collection<String> tabs, Deadline deadline) {
    if (!KNOWN.containsAll(wanted)) {
      throw Gap.DEVICE_PERMISSIONS.refusal();
    }
    List<CompletableFuture<?>> answers = new ArrayList<>();
    synchronized (this) {
      if (wanted.equals(names)) {
        return;
      }
      byOrigin.keySet().forEach(origin -> answers.add(set(origin, "prompt")));
      byOrigin.clear();
      names = wanted;
    }
    answers.forEach(deadline::finishes);
    for (String tab : tabs) {
      var tree = remote.ask("browsingContext.getTree", Json.object().put("root", tab));
      if (deadline.finishes(tree) && !tree.isCompletedExceptionally()) {
        grantWithin(tree.join().path("contexts").path(0), deadline);
      }
    }
  }

  /** Done, well or badly, once the address's origin has them. */
  synchronized CompletableFuture<?> grantTo(String url) {
    Matcher found = ORIGIN.matcher(url);
    return names.isEmpty() || !found.lookingAt()
        ? CompletableFuture.completedFuture(true)
        : byOrigin.computeIfAbsent(
            found.group(1) + found.group(2), origin -> set(origin, "granted"));
  }

  private void grantWithin(JsonNode frame, Deadline deadline) {
    deadline.finishes(grantTo(frame.path("url").asString("")));
    frame.path("children").forEach(child -> grantWithin(child, deadline));
  }

  private CompletableFuture<?> set(String origin, String state) {
    List<CompletableFuture<?>> answers = new ArrayList<>();
    for (String name : names) {
      ObjectNode parameters =
          Json.object().put("origin", origin).put("state", state).put("userContext", context);
      parameters.putObject("descriptor").put("name", name);
      answers.add(remote.ask("permissions.setPermission", parameters));
    }
    return CompletableFuture.allOf(answers.toArray(new CompletableFuture<?>[0]));
  }
}
