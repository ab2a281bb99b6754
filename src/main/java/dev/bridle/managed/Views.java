package dev.bridle.managed;

import dev.bridle.action.ActionSpec;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.Step;
import dev.bridle.action.capture.Pdf;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.Area;
import dev.bridle.browser.BrowserTab.ImageFormat;
import dev.bridle.browser.DocumentGone;
import dev.bridle.config.ProfileKeys;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.AriaYaml;
import dev.bridle.page.read.Camera;
import dev.bridle.page.read.Curtain;
import dev.bridle.page.read.Jpeg;
import dev.bridle.page.read.Snapshot;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a session does that the catalogue's actions do only into a workspace's files, or in Bridle's
 * own words. Each is a step under the name of its nearest action, so policy and budgets hold for
 * it.
 */
public record Views(Call call) {
  /** The quality at which browsers encode a JPEG themselves. */
  private static final int USUAL_QUALITY = 80;

  /** A page as YAML, with where it is. */
  public record Page(String url, String title, String yaml) {}

  public Page page(Duration time) {
    return as(
        "snapshot",
        time,
        inner -> {
          Snapshot snapshot = Snapshot.of(inner.tab(null), inner.deadline());
          return new Page(
              snapshot.url(),
              snapshot.title(),
              AriaYaml.of(snapshot, inner.settings().get(ProfileKeys.SNAPSHOT_TOKENS)));
        });
  }

  /** Of a target, or else of the page or the viewport. */
  public byte[] picture(
      @Nullable Target target,
      boolean fullPage,
      ImageFormat format,
      @Nullable Integer quality,
      Duration time) {
    boolean recoded = format == ImageFormat.JPEG && quality != null && quality != USUAL_QUALITY;
    ImageFormat taken = recoded ? ImageFormat.PNG : format;
    byte[] picture =
        as(
            "screenshot",
            time,
            inner -> {
              Deadline deadline = inner.deadline();
              Tab tab = inner.tab(target);
              var camera = new Camera(tab, inner.browser().options().viewport(), taken);
              Area area =
                  target != null
                      ? new Finder(tab)
                          .with(target, deadline, element -> camera.around(element, deadline))
                      : fullPage ? camera.page(deadline) : null;
              return Curtain.behind(tab, false, deadline, () -> camera.take(area, deadline)).full();
            });
    return recoded ? Jpeg.of(picture, Objects.requireNonNull(quality)) : picture;
  }

  public byte[] pdf(Pdf.Format format, boolean landscape, boolean background, Duration time) {
    return as(
        "pdf",
        time,
        inner -> {
          if (inner.tabs().context().isHeaded()) {
            throw new Failure(
                ErrorCode.UNSUPPORTED,
                "Only a headless session prints.",
                "Open one with headless.");
          }
          Tab tab = inner.tab(null);
          return Curtain.behind(
              tab,
              true,
              inner.deadline(),
              () -> tab.port().pdf(format.paper(landscape, background), inner.deadline()));
        });
  }

  /** Waits until something matches, shown or not, or until nothing does. */
  public void awaitPresence(Target target, boolean present, Duration time) {
    as(
        "expect",
        time,
        inner -> {
          Tab tab = inner.tab(null);
          Deadline patience = inner.deadline().patience();
          do {
            try {
              if ((new Finder(tab).all(target, 1, inner.deadline()).count() > 0) == present) {
                return true;
              }
            } catch (DocumentGone _) {
              // Ask the next document.
            }
          } while (tab.awaitChange(tab.top(), patience));
          throw new Failure(
              ErrorCode.EXPECTATION_FAILED,
              (present ? "Nothing matches " : "Something still matches ") + target + ".",
              "Take a snapshot to see the page.");
        });
  }

  private <T> T as(String action, Duration time, Function<Call, T> work) {
    ActionSpec spec = call.engine().catalogue().get(action).spec();
    List<T> made = new ArrayList<>();
    Function<Call, Reply<?>> body =
        inner -> {
          made.add(work.apply(inner));
          return Reply.of(new Done(), "");
        };
    call.run(new Step(spec, Json.object(), ActionSpec.Effect.READS, false, body, time, List.of()));
    return made.getFirst();
  }

  private record Done() {}
}
