package dev.bridle.workspace.logins;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.page.Tab;
import dev.bridle.page.Tabs;
import dev.bridle.store.Format;
import dev.bridle.workspace.BrowserHook;
import dev.bridle.workspace.Memory;
import dev.bridle.workspace.News;
import dev.bridle.workspace.SealedSlot;
import dev.bridle.workspace.logins.Transfer.Skipped;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * One copy of a workspace's site data, made when the caller asks and left as it is after that. A
 * new browser that gets no saved logins gets this. Methods need the workspace's turn.
 */
public final class Checkpoint implements BrowserHook {
  static final Format FORMAT = new Format("site-data", 1);

  private static final int MOST_BYTES = 1_000_000;
  private static final String INSECURE =
      "a browser that accepts bad certificates gets no site data";

  /** {@code savedAt} is in milliseconds since 1970. */
  public record Copy(SiteData data, long savedAt) {}

  private final SealedSlot slot;
  private final Logins logins;
  private final History history;
  private final News news;
  private boolean insecure;
  private @Nullable Transfer untold;

  /** Without {@code usesStore}, it lasts as long as this process. */
  public Checkpoint(Memory memory, Logins logins, History history, News news, boolean usesStore) {
    this.news = news;
    this.slot = new SealedSlot(memory, FORMAT, usesStore);
    this.logins = logins;
    this.history = history;
  }

  public Optional<Copy> read(Deadline deadline) {
    JsonNode json = slot.get(deadline);
    return json.isMissingNode()
        ? Optional.empty()
        : Optional.of(new Copy(Saved.read(json).data(), json.path("savedAt").asLong(0)));
  }

  /**
   * Replaces the copy with the open browser's cookies, the localStorage of each origin in the
   * history, and this tab's sessionStorage.
   */
  public Transfer save(Tab tab, Deadline deadline) {
    List<String> origins =
        Stream.concat(
                Place.originOf(tab.url()).stream(),
                history.all(deadline).stream().map(History.Entry::origin))
            .distinct()
            .limit(Limits.PLACES)
            .toList();
    Transfer found = logins.porter().collect(origins.reversed(), tab, deadline);
    List<Skipped> skipped = new ArrayList<>(found.skipped());
    SiteData fitting = fit(found.data(), skipped);
    write(new Copy(fitting, Instant.now().toEpochMilli()), deadline);
    return new Transfer(fitting, skipped);
  }

  /** Adds the copy to the open browser. Empty if there is none. */
  public Optional<Transfer> restore(Deadline deadline) {
    return read(deadline).map(copy -> give(copy.data(), false, deadline));
  }

  /** What the browser was given as it opened, for whoever asks first. */
  public Optional<Transfer> takeRestored() {
    Optional<Transfer> restored = Optional.ofNullable(untold);
    untold = null;
    return restored;
  }

  /** Takes one host's own data out of the copy. False if it had none. */
  public boolean forget(String host, Deadline deadline) {
    String name = Hosts.named(host);
    Optional<Copy> copy = read(deadline).filter(it -> Hosts.in(it.data()).contains(name));
    copy.ifPresent(it -> write(new Copy(Hosts.without(name, it.data()), it.savedAt()), deadline));
    return copy.isPresent();
  }

  /** Erases the copy. An open browser keeps what it has. */
  @Override
  public void forget(Deadline deadline) {
    slot.delete(deadline);
  }

  @Override
  public BrowserOptions beforeOpen(BrowserOptions wanted, Deadline deadline) {
    insecure = wanted.context().network().ignoreCertificateErrors();
    return wanted;
  }

  @Override
  public void afterOpen(Tabs tabs, boolean resumed, Deadline deadline) {
    untold =
        resumed || !logins.isPassedOver()
            ? null
            : read(deadline)
                .filter(copy -> !copy.data().isEmpty())
                .map(copy -> give(copy.data(), true, deadline))
                .orElse(null);
  }

  private Transfer give(SiteData data, boolean isNew, Deadline deadline) {
    return insecure
        ? new Transfer(
            SiteData.NONE, Hosts.in(data).stream().map(host -> Skipped.of(host, INSECURE)).toList())
        : logins.porter().install(data, isNew, deadline);
  }

  private void write(Copy copy, Deadline deadline) {
    JsonNode json = new Saved(copy.data(), Set.of()).write().put("savedAt", copy.savedAt());
    if (!slot.put(json, deadline)) {
      news.add("The site data is not in the store, and ends with this server.");
    }
  }

  /** Origins go oldest first, but one that could never fit does not push the others out. */
  private static SiteData fit(SiteData data, List<Skipped> skipped) {
    int empty = sizeOf(SiteData.NONE);
    int room = MOST_BYTES - sizeOf(new SiteData(data.cookies(), List.of(), List.of()));
    if (room < 0) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The cookies alone are over 1,000,000 bytes, so nothing was saved.",
          "The earlier save is as it was.");
    }
    List<SiteStorage> lasting = new ArrayList<>();
    List<SiteStorage> session = new ArrayList<>();
    int left = room;
    for (boolean ofSession : List.of(true, false)) {
      for (SiteStorage storage : (ofSession ? data.session() : data.lasting()).reversed()) {
        int size = sizeOf(new SiteData(List.of(), List.of(storage), List.of())) - empty + 1;
        left -= size > room ? 0 : size;
        if (size > room || left < 0) {
          String kind = ofSession ? "sessionStorage" : "localStorage";
          skipped.add(
              Skipped.of(
                  storage.place().origin(), "its " + kind + " does not fit in 1,000,000 bytes"));
        } else {
          (ofSession ? session : lasting).addFirst(storage);
        }
      }
    }
    return new SiteData(data.cookies(), lasting, session);
  }

  private static int sizeOf(SiteData data) {
    return Json.bytes(new Saved(data, Set.of()).write()).length;
  }
}
