package dev.bridle.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.base.Deadline;
import dev.bridle.base.Seal;
import dev.bridle.store.Format;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * A {@link Slot} whose value is encrypted if there is a key. Where this process may not write, the
 * value stays in its memory instead. Any thread may use it.
 */
public final class SealedSlot {
  private final Slot slot;
  private final Seal seal;
  private final String context;
  private final boolean usesStore;
  private volatile @Nullable JsonNode unstored;

  public SealedSlot(Memory memory, Format format, boolean usesStore) {
    this.slot = memory.slot(format);
    this.seal = memory.seal();
    this.context = format.kind() + " " + memory.key();
    this.usesStore = usesStore;
  }

  /** The missing node if there is no value. */
  public JsonNode get(Deadline deadline) {
    JsonNode own = unstored;
    if (own != null || !usesStore) {
      return requireNonNullElse(own, MissingNode.getInstance());
    }
    return slot.get(deadline)
        .map(stored -> seal.open(stored.value(), context))
        .orElse(MissingNode.getInstance());
  }

  /** False if the value will end with this process. */
  public boolean put(JsonNode value, Deadline deadline) {
    boolean stored = usesStore && slot.put(seal.seal(value, context), deadline);
    unstored = stored ? null : value;
    return stored;
  }

  public void delete(Deadline deadline) {
    unstored = null;
    slot.delete(deadline);
  }
}
