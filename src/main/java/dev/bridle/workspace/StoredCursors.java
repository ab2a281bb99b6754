package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Seal;
import dev.bridle.store.Format;
import dev.bridle.store.Store;
import dev.bridle.text.Cursors;
import java.time.Duration;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** Keeps the text of a cut reply where the next server finds it. */
record StoredCursors(Store store, Seal seal, String workspace) implements Cursors.Shelf {
  private static final Format FORMAT = new Format("cursor", 1);
  private static final Duration TTL = Duration.ofMinutes(15);
  private static final Duration STORE_TIME = Duration.ofSeconds(3);

  @Override
  public void put(int id, JsonNode text) {
    try {
      JsonNode sealed = seal.seal(text, context(id));
      store.records().put(FORMAT, key(id), sealed, TTL, Deadline.in(STORE_TIME));
    } catch (Failure _) {
      // The cursor still works here, and is refused clearly elsewhere.
    }
  }

  @Override
  public Optional<JsonNode> get(int id) {
    return store
        .records()
        .get(FORMAT, key(id), Deadline.in(STORE_TIME))
        .map(stored -> seal.open(stored.value(), context(id)));
  }

  private String key(int id) {
    return workspace + "/" + id;
  }

  private String context(int id) {
    return FORMAT.kind() + " " + key(id);
  }
}
