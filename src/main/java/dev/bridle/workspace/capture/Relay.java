package dev.bridle.workspace.capture;

import static java.util.Objects.requireNonNull;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.store.Format;
import dev.bridle.store.Logs;
import dev.bridle.store.Records;
import dev.bridle.workspace.Memory;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Carries a {@link Book} between servers: its head as a record, and its rows as two logs that each
 * server follows. The head is written first, and only over the revision that was read, so two
 * servers never give out the same number.
 */
final class Relay {
  private static final Format HEAD = new Format("capture-head", 1);
  private static final Format MESSAGES = new Format("capture-console", 1);
  private static final Format REQUESTS = new Format("capture-network", 1);

  /** A request is written as it starts and as it ends, and at times in between. */
  private static final Map<Format, Integer> KEPT =
      Map.of(MESSAGES, Book.MOST_ROWS, REQUESTS, 3 * Book.MOST_ROWS);

  private final Memory memory;
  private final Duration ttl;
  private final Map<Format, Long> followed = new HashMap<>();
  private long revision = Records.ABSENT;

  /** Tells this book from one that was erased, or has run out. */
  private String edition = "";

  Relay(Memory memory, Duration ttl) {
    this.memory = memory;
    this.ttl = ttl;
  }

  /** Whether another server has changed anything. {@code anew} gives an empty book instead. */
  boolean pull(Book present, Supplier<Book> anew, Deadline deadline) {
    Records.Stored stored = memory.store().records().get(HEAD, memory.key(), deadline).orElse(null);
    boolean changed = revision != (stored == null ? Records.ABSENT : stored.revision());
    Book book = present;
    if (changed) {
      JsonNode head = stored == null ? Json.object() : open(HEAD, stored.value());
      if (!head.path("edition").asString("").equals(edition)) {
        book = anew.get();
        followed.clear();
        edition = head.path("edition").asString("");
      }
      if (stored != null) {
        book.follow(JsonMapper.shared().treeToValue(head.path("head"), Book.Head.class));
      }
      revision = stored == null ? Records.ABSENT : stored.revision();
    }
    if (stored != null) {
      follow(MESSAGES, Row.Message.class, book, deadline);
      follow(REQUESTS, Row.Request.class, book, deadline);
    }
    return changed;
  }

  /** If another server was quicker, nothing is written, and the next pull starts afresh. */
  void push(Book.Head head, List<Row> rows, Deadline deadline) {
    String name = edition.isEmpty() ? Long.toHexString(Records.newRevision()) : edition;
    JsonNode value =
        Json.object().put("edition", name).set("head", JsonMapper.shared().valueToTree(head));
    OptionalLong written =
        memory
            .store()
            .records()
            .putIf(HEAD, memory.key(), revision, seal(HEAD, value), ttl, deadline);
    edition = written.isPresent() ? name : "lost";
    revision = written.orElse(Records.ANY);
    if (written.isPresent()) {
      rows.forEach(row -> append(row instanceof Row.Message ? MESSAGES : REQUESTS, row, deadline));
    }
  }

  /** Works even on what cannot be decrypted; its rows are then left to run out. */
  void erase(Deadline deadline) {
    try {
      pull(new Book(), Book::new, deadline);
    } catch (Failure e) {
      if (e.code() != ErrorCode.BLOCKED) {
        throw e;
      }
    }
    memory.store().records().delete(HEAD, memory.key(), deadline);
    KEPT.keySet().forEach(log -> memory.store().logs().delete(log, logKey(), deadline));
    startOver();
  }

  /** The book has been emptied, so the next pull must bring all that there is. */
  void startOver() {
    followed.clear();
    edition = "";
    revision = Records.ABSENT;
  }

  private void follow(Format log, Class<? extends Row> type, Book book, Deadline deadline) {
    long last = followed.getOrDefault(log, 0L);
    for (Logs.Entry entry : memory.store().logs().after(log, logKey(), last, kept(log), deadline)) {
      book.put(JsonMapper.shared().treeToValue(open(log, entry.value()), type));
      followed.put(log, entry.number());
    }
  }

  private void append(Format log, Row row, Deadline deadline) {
    JsonNode value = seal(log, JsonMapper.shared().valueToTree(row));
    var keep = new Logs.Retention(kept(log), ttl);
    long number = memory.store().logs().append(log, logKey(), value, keep, deadline);
    // A log that has run out starts at 1 again.
    if (number == 1 || number == followed.getOrDefault(log, 0L) + 1) {
      followed.put(log, number);
    }
  }

  private static int kept(Format log) {
    return requireNonNull(KEPT.get(log));
  }

  private String logKey() {
    return memory.key() + "/" + edition;
  }

  private JsonNode seal(Format format, JsonNode value) {
    return memory.seal().seal(value, format.kind() + " " + memory.key());
  }

  private JsonNode open(Format format, JsonNode stored) {
    return memory.seal().open(stored, format.kind() + " " + memory.key());
  }
}
