package dev.bridle.workspace;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Seal;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.store.Records;
import dev.bridle.store.Store;
import dev.bridle.workspace.options.Choices;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Every workspace that is in this server's memory or in its store. Looking is no use of one: it
 * opens no browser, waits for no call and puts off no expiry.
 */
public final class Roster {
  /** Of those in the store. */
  public static final int MOST = 1000;

  private final Provision provision;
  private final Supplier<Collection<Workspace>> present;

  Roster(Provision provision, Supplier<Collection<Workspace>> present) {
    this.provision = provision;
    this.present = present;
  }

  /** In the order of their keys. Ephemeral ones are left out. */
  public List<Glance> all(Deadline deadline) {
    Map<String, Glance> all = new TreeMap<>();
    for (Records.Stored stored :
        store().records().list(WorkspaceRecord.FORMAT, "", null, MOST, deadline)) {
      all.put(stored.key(), remembered(stored));
    }
    present.get().stream()
        .filter(workspace -> !workspace.isEphemeral())
        .forEach(workspace -> all.merge(workspace.key(), workspace.glance(), Roster::joined));
    return List.copyOf(all.values());
  }

  /** Empty for one that has never been used, or has expired. */
  public Optional<Glance> find(String subject, String name, Deadline deadline) {
    String key = subject + "/" + name;
    return Stream.concat(
            store()
                .records()
                .get(WorkspaceRecord.FORMAT, key, deadline)
                .map(this::remembered)
                .stream(),
            present.get().stream().filter(each -> each.key().equals(key)).map(Workspace::glance))
        .reduce(Roster::joined);
  }

  public Store store() {
    return provision.store();
  }

  /** Opens what is stored of pages. */
  public Seal seal() {
    return provision.seal();
  }

  private Glance remembered(Records.Stored stored) {
    WorkspaceRecord record = WorkspaceRecord.EMPTY;
    BrowserOptions options = Choices.none(provision.settings()).browserOptions();
    try {
      record = Ledger.open(seal(), stored);
      options = Choices.fromJson(provision.settings(), record.options()).browserOptions();
    } catch (Failure _) {
      // One that cannot be read is still there, and its next call is told why.
    }
    int slash = stored.key().lastIndexOf('/');
    return new Glance(
        stored.key().substring(0, slash),
        stored.key().substring(slash + 1),
        options.kind(),
        options.viewport(),
        record.page(),
        null,
        record.running() != null,
        false,
        false,
        record.handoff() != null && record.handoff().isOn(),
        null,
        null);
  }

  private static Glance joined(Glance stored, Glance here) {
    return here.live()
        ? here
        : new Glance(
            here.subject(),
            here.name(),
            stored.browser(),
            stored.window(),
            stored.url(),
            null,
            stored.live(),
            here.busy(),
            false,
            stored.handedOver(),
            null,
            here.used());
  }
}
