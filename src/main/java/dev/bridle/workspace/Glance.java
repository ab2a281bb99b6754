package dev.bridle.workspace;

import dev.bridle.browser.Size;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How a workspace stands, for someone who only looks on. Its texts are not yet masked.
 *
 * @param browser chrome or firefox
 * @param live whether it has a browser that this server holds, or could connect to
 * @param busy whether a call is under way here
 * @param handedOver whether a handoff is on
 * @param started when this server opened its browser, or connected to it
 * @param used when this server last had a call for it
 */
public record Glance(
    String subject,
    String name,
    String browser,
    Size window,
    @Nullable String url,
    @Nullable String title,
    boolean live,
    boolean busy,
    boolean recording,
    boolean handedOver,
    @Nullable Instant started,
    @Nullable Instant used) {
  /** Names the workspace in the store. */
  public String key() {
    return subject + "/" + name;
  }
}
