package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.util.Optional;
import java.util.OptionalLong;
import tools.jackson.databind.JsonNode;

/** One stored value that lasts as long as its workspace. Any thread may use it. */
public final class Slot {
  private final Memory memory;
  private final Format format;

  Slot(Memory memory, Format format) {
    this.memory = memory;
    this.format = format;
  }

  /** Always empty in an ephemeral workspace. */
  public Optional<Records.Stored> get(Deadline deadline) {
    return memory.isEphemeral()
        ? Optional.empty()
        : memory.records().get(format, memory.key(), deadline);
  }

  /** False if this process has no right to write: see {@link Memory#mayWrite}. */
  public boolean put(JsonNode value, Deadline deadline) {
    boolean allowed = memory.mayWrite(deadline);
    if (allowed) {
      memory.records().put(format, memory.key(), value, memory.ttl(), deadline);
    }
    return allowed;
  }

  /** As {@link #put}, if the value still has that revision. Gives the new one. */
  public OptionalLong putIf(long revision, JsonNode value, Deadline deadline) {
    return memory.mayWrite(deadline)
        ? memory.records().putIf(format, memory.key(), revision, value, memory.ttl(), deadline)
        : OptionalLong.empty();
  }

  /** Any process may erase. */
  public void delete(Deadline deadline) {
    if (!memory.isEphemeral()) {
      memory.records().delete(format, memory.key(), deadline);
    }
  }
}
