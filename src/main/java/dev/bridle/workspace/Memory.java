package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Seal;
import dev.bridle.store.Format;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import java.time.Duration;

/** What the store keeps of one workspace, for the parts that have something of their own there. */
public final class Memory {
  private final Ledger ledger;
  private final Custody custody;
  private final Seal seal;
  private final boolean ephemeral;

  Memory(Ledger ledger, Custody custody, Seal seal, boolean ephemeral) {
    this.ledger = ledger;
    this.custody = custody;
    this.seal = seal;
    this.ephemeral = ephemeral;
  }

  /** Makes room for a value. Call it as the workspace is made, so that the value's time slides. */
  public Slot slot(Format format) {
    ledger.include(format);
    return new Slot(this, format);
  }

  /**
   * Whether what this process sees in its browser is what the workspace should remember. Not so in
   * an ephemeral workspace, for a guest beside another process, or once another server has replaced
   * the browser.
   */
  public boolean mayWrite(Deadline deadline) {
    return custody.mayWrite(deadline);
  }

  /** False once another server, which may share its browser, has had a call for the workspace. */
  public boolean hadLastCall(Deadline deadline) {
    return !(custody instanceof SharedCustody)
        || ledger.read(deadline).map(ledger::isOurs).orElse(true);
  }

  /** Whether servers on other machines may have calls in this workspace's browser. */
  public boolean isSharedWidely() {
    return custody instanceof SharedCustody && ledger.store().reach() == Store.Reach.NETWORK;
  }

  /** For what has a lifetime of its own. */
  public Store store() {
    return ledger.store();
  }

  public boolean isEphemeral() {
    return ephemeral;
  }

  /** The subject and the name. */
  public String key() {
    return ledger.key();
  }

  public Seal seal() {
    return seal;
  }

  Records records() {
    return ledger.records();
  }

  Duration ttl() {
    return custody.ttl(ledger);
  }
}
