package dev.bridle.toolset.admin;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.text.Concealed;
import dev.bridle.text.Texts;
import dev.bridle.workspace.Glance;
import dev.bridle.workspace.capture.Capture;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The list of workspaces. */
final class Overview {
  /**
   * To count files may take a bucket several requests, so it is done after a call, or this often.
   */
  private static final Duration RECOUNT = Duration.ofSeconds(15);

  private record Counted(ObjectNode fields, Optional<Instant> used, Deadline until) {}

  private final Office office;
  private final Map<Address, Counted> counted = new ConcurrentHashMap<>();

  Overview(Office office) {
    this.office = office;
  }

  /** Those with a browser come first. Unless {@code fresh}, counts may be some seconds old. */
  ArrayNode rows(boolean fresh) {
    counted.values().removeIf(old -> fresh || old.until().isOver());
    return Json.array()
        .addAll(
            office.roster().all(Office.soon()).stream()
                .sorted(Comparator.comparing(Glance::live).reversed().thenComparing(Glance::name))
                .map(this::row)
                .toList());
  }

  /** Its files or flows have changed without a call. */
  void recount() {
    counted.clear();
  }

  static ObjectNode describe(Glance glance) {
    return Json.object()
        .put("browser", glance.browser())
        .put("url", masked(glance.url()))
        .put("title", masked(glance.title()))
        .put("window", glance.window().width() + "x" + glance.window().height())
        .put("live", glance.live());
  }

  private ObjectNode row(Glance glance) {
    var at = new Address(glance.subject(), glance.name());
    Optional<Instant> used = Optional.ofNullable(glance.used());
    Counted known = counted.get(at);
    if (known == null || !known.used().equals(used)) {
      known = new Counted(count(at), used, Deadline.in(RECOUNT));
      counted.put(at, known);
    }
    return Json.object()
        .put("key", at.key())
        .put("name", at.name())
        .setAll(describe(glance))
        .put("busy", glance.busy())
        .put("recording", glance.recording())
        .put("handoff", glance.handedOver())
        .put("started", millis(glance.started()))
        .put("used", millis(glance.used()))
        .put("opened_by", at.subject().replaceFirst("\\.[^.]*$", ""))
        .setAll(known.fields());
  }

  private ObjectNode count(Address at) {
    ObjectNode fields = Json.object().put("toolset", office.dialect(at).name());
    fields.put("capture", Capture.isChosen(office.roster().store(), at.stored(), Office.soon()));
    ObjectNode counts = fields.putObject("counts");
    for (Section section : Section.values()) {
      counts.put(section.folder(), office.files(at).list(section).size());
    }
    return fields.put(
        "flows_count", office.library(at).list().stream().filter(flow -> !flow.shared()).count());
  }

  private static @Nullable Long millis(@Nullable Instant time) {
    return time == null ? null : time.toEpochMilli();
  }

  private static @Nullable String masked(@Nullable String text) {
    return text == null ? null : Concealed.maskLogins(Texts.shorten(Concealed.mask(text), 2000));
  }
}
