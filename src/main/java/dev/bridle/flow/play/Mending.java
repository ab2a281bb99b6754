package dev.bridle.flow.play;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.WholeFiles;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.RunReport;
import dev.bridle.flow.YamlWriter;
import dev.bridle.flow.element.Known;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes the steps that a run healed back into its file, and leaves the rest as it was typed. */
public final class Mending {
  private Mending() {}

  /** Gives how many steps were written. A run that failed proves nothing, so none of it is. */
  public static int write(Path file, FlowText source, RunReport run) {
    Map<String, JsonNode> changes = new LinkedHashMap<>();
    int count = 0;
    for (RunReport.Step step : run.ok() ? run.steps() : List.<RunReport.Step>of()) {
      JsonNode mended =
          step.outcome() == null ? Json.object() : step.outcome().details().path(Steps.MENDED);
      String at = "/steps/" + (step.step().number() - 1);
      for (String argument : mended.path("args").propertyNames()) {
        String key = Objects.requireNonNull(Known.KEYS.get(argument));
        changes.put(at + "/args/" + argument, mended.path("args").path(argument));
        changes.put(at + "/" + key, mended.path(key));
      }
      count += mended.path("args").isEmpty() ? 0 : 1;
    }
    try {
      if (count > 0) {
        WholeFiles.write(file.toRealPath(), changed(source, changes));
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The run passed, but " + file + " could not be updated: " + e + ".",
          "Make it writable.",
          e);
    }
    return count;
  }

  private static String changed(FlowText source, Map<String, JsonNode> changes) {
    Map<Integer, Map.Entry<FlowText.Place, JsonNode>> fromTheEnd =
        new TreeMap<>(Comparator.reverseOrder());
    changes.forEach((pointer, value) ->
        Optional.ofNullable(source.places().get(pointer))
            .filter(place -> place.end() > 0)
            .ifPresent(place -> fromTheEnd.put(place.start(), Map.entry(place, value))));
    if (fromTheEnd.size() == changes.size()) {
      var text = new StringBuilder(source.text());
      for (var change : fromTheEnd.values()) {
        text.replace(
            text.offsetByCodePoints(0, change.getKey().start()),
            text.offsetByCodePoints(0, change.getKey().end()),
            YamlWriter.inline(change.getValue()));
      }
      return text.toString();
    }
    ObjectNode document = source.flow().json().deepCopy();
    changes.forEach((pointer, value) -> {
      int last = pointer.lastIndexOf('/');
      ((ObjectNode) document.at(pointer.substring(0, last)))
          .set(pointer.substring(last + 1), value);
    });
    return source.isJson() ? Json.pretty(document) : YamlWriter.write(new Flow(document));
  }
}
