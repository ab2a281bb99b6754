package dev.bridle.page;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.text.Concealed;
import dev.bridle.text.Edit;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * Calls the page script of a server that has secrets; see {@code discretion.js}. No secret is sent
 * to a page for this: it only gets back parts of its own text.
 */
final class Discretion {
  private Discretion() {}

  static JsonNode call(BrowserFrame port, String method, ObjectNode arguments, Deadline deadline) {
    ObjectNode asked = arguments.deepCopy().put("discreet", true);
    JsonNode answer = port.call(method, asked, deadline);
    Set<String> veiled = new HashSet<>();
    for (JsonNode compared : answer.path("compared")) {
      String text = compared.asString("");
      Concealed.find(text).forEach(place -> veiled.add(text.substring(place.from(), place.to())));
    }
    // Only methods that merely look compare text, so they can be called twice.
    if (!veiled.isEmpty()) {
      ArrayNode list = asked.putArray("veiled");
      veiled.stream().sorted(Comparator.comparingInt(String::length).reversed()).forEach(list::add);
      answer = port.call(method, asked.without("begin"), deadline);
    }
    Map<String, String> mended = mended(answer.path("cuts"));
    return mended.isEmpty() ? answer : replace(answer, mended);
  }

  /** For each text that was cut inside a secret, what to show instead; both bare and quoted. */
  private static Map<String, String> mended(JsonNode cuts) {
    Map<String, String> mended = new HashMap<>();
    for (JsonNode cut : cuts) {
      String whole = cut.path(1).asString("");
      int length = Math.min(cut.path(0).asInt(), whole.length());
      for (Edit place : Concealed.find(whole)) {
        if (place.from() < length && place.to() > length) {
          String shown = whole.substring(0, length) + "…";
          String safe = whole.substring(0, place.from()) + Concealed.MASK + "…";
          mended.put(shown, safe);
          mended.put(quoted(shown), quoted(safe));
        }
      }
    }
    return mended;
  }

  /** As the page script quotes a name, less the quotes. */
  private static String quoted(String text) {
    String json = Json.quote(text).replace("\" @", "\" \\u0040");
    return json.substring(1, json.length() - 1);
  }

  private static JsonNode replace(JsonNode node, Map<String, String> mended) {
    if (node.isString()) {
      String text = node.asString();
      for (var each : mended.entrySet()) {
        text = text.replace(each.getKey(), each.getValue());
      }
      return JsonNodeFactory.instance.stringNode(text);
    }
    if (node instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, replace(array.get(i), mended));
      }
    } else if (node instanceof ObjectNode object) {
      object.properties().forEach(member -> member.setValue(replace(member.getValue(), mended)));
    }
    return node;
  }
}
