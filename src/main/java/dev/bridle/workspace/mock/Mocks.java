package dev.bridle.workspace.mock;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.HeldRequest;
import dev.bridle.browser.Verdict;
import dev.bridle.page.Interceptors;
import dev.bridle.page.Tabs;
import dev.bridle.text.Texts;
import dev.bridle.workspace.BrowserHook;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A workspace's rules. They outlast its browser, which holds requests only while a rule is live.
 *
 * <p>Calls change the rules, and the driver's thread uses them. The lock is never held while the
 * browser is asked anything.
 */
public final class Mocks implements BrowserHook {
  private static final int MOST_RULES = 100;
  private static final int MOST_TOLD = 3;

  /** A rule, and how many requests it has taken. */
  public record Entry(String id, Rule rule, int used) {
    public boolean isSpent() {
      return rule.times() != null && used >= rule.times();
    }
  }

  private final Consumer<String> news;
  private final SequencedMap<String, Entry> entries = new LinkedHashMap<>();
  private final List<String> untold = new ArrayList<>();
  private int untoldCount;
  private int lastNumber;
  private int delaying;
  private @Nullable Tabs tabs;
  private Interceptors.@Nullable Registration registration;

  public Mocks(Consumer<String> news) {
    this.news = news;
  }

  /** It goes before every earlier rule. */
  public Entry add(Rule rule, Deadline deadline) {
    if (all().size() >= MOST_RULES) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "This workspace has " + MOST_RULES + " mock rules.",
          "Remove one, or clear them.");
    }
    register(deadline);
    synchronized (this) {
      var entry = new Entry("m" + ++lastNumber, rule, 0);
      entries.put(entry.id(), entry);
      return entry;
    }
  }

  /** In the order in which they are tried. */
  public synchronized List<Entry> all() {
    return List.copyOf(entries.sequencedValues().reversed());
  }

  public synchronized boolean remove(String id) {
    return entries.remove(id) != null;
  }

  /** Gives how many there were. */
  public synchronized int clear() {
    int count = entries.size();
    entries.clear();
    return count;
  }

  @Override
  public void afterOpen(Tabs opened, boolean resumed, Deadline deadline) {
    tabs = opened;
    if (isNeeded()) {
      register(deadline);
    }
  }

  @Override
  public void afterCall(Tabs open) {
    if (registration == null) {
      return;
    }
    if (!isNeeded()) {
      registration.close();
      registration = null;
    }
    tell();
  }

  @Override
  public void afterClose() {
    tabs = null;
    registration = null;
    tell();
  }

  @Override
  public void forget(Deadline deadline) {
    int removed = clear();
    if (removed > 0) {
      news.accept("Removed " + Texts.count(removed, "mock rule") + ".");
    }
  }

  private void register(Deadline deadline) {
    if (tabs != null && registration == null) {
      registration = tabs.interceptors().add(this::decide, deadline);
    }
  }

  /** A browser that stops holding requests lets go of those that are being delayed. */
  private synchronized boolean isNeeded() {
    boolean needed = delaying > 0;
    for (Entry entry : entries.values()) {
      needed |= !entry.isSpent();
    }
    return needed;
  }

  private synchronized void tell() {
    if (untoldCount > 0) {
      String more =
          untoldCount > untold.size() ? "; and " + (untoldCount - untold.size()) + " more" : "";
      news.accept("Mocked: " + String.join("; ", untold) + more + ".");
      untold.clear();
      untoldCount = 0;
    }
  }

  private synchronized CompletableFuture<Verdict> decide(HeldRequest request) {
    Optional<String> announced = Answers.announcedMethod(request);
    String method = announced.orElse(request.method());
    Entry entry =
        all().stream()
            .filter(each -> !each.isSpent() && each.rule().matches(method, request))
            .findFirst()
            .orElse(null);
    // A request that is only delayed goes to its server, so its preflight must too.
    if (entry == null
        || (announced.isPresent() && entry.rule().verdict() instanceof Verdict.Proceed)) {
      return CompletableFuture.completedFuture(new Verdict.Proceed());
    }
    request.marker().accept("mock " + entry.id());
    return announced.isPresent()
        ? CompletableFuture.completedFuture(Answers.allowing(request, method))
        : apply(entry, request);
  }

  private CompletableFuture<Verdict> apply(Entry entry, HeldRequest request) {
    Rule rule = entry.rule();
    entries.put(entry.id(), new Entry(entry.id(), rule, entry.used() + 1));
    if (untoldCount++ < MOST_TOLD) {
      String url = Texts.shorten(request.url(), 120);
      untold.add("%s %s %s (%s)".formatted(request.method(), url, rule.effect(), entry.id()));
    }
    Verdict verdict =
        rule.verdict() instanceof Verdict.Fulfil answer
            ? Answers.readable(request, answer)
            : rule.verdict();
    if (rule.delay().isZero()) {
      return CompletableFuture.completedFuture(verdict);
    }
    delaying++;
    var late = new CompletableFuture<Verdict>();
    CompletableFuture.delayedExecutor(
            rule.delay().toMillis(), TimeUnit.MILLISECONDS, Thread::startVirtualThread)
        .execute(() -> {
          late.complete(verdict);
          noteDelayOver();
        });
    return late;
  }

  private synchronized void noteDelayOver() {
    delaying--;
  }
}
