package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.config.StoreKeys;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import java.time.Duration;

/** What the store keeps of one workspace. */
public final class Memory {
  private final Provision provision;
  private final String key;
  private final boolean ephemeral;

  Memory(Provision provision, String key, boolean ephemeral) {
    this.provision = provision;
    this.key = key;
    this.ephemeral = ephemeral;
  }

  /** Makes room for a value. Call it as the workspace is made, so that the value's time slides. */
  public Slot slot(Format format) {
    return new Slot(this, format);
  }

  /** Whether what this process sees in its browser is what the workspace should remember. */
  public boolean mayWrite(Deadline deadline) {
    return !ephemeral;
  }

  public boolean isEphemeral() {
    return ephemeral;
  }

  /** The subject and the name. */
  public String key() {
    return key;
  }

  Records records() {
    return provision.store().records();
  }

  Duration ttl() {
    return provision.settings().get(StoreKeys.TTL);
  }
}
