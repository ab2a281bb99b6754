package dev.bridle.action;

import dev.bridle.base.Caller;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.config.PolicyKeys;
import dev.bridle.config.Settings;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts steps, and the time in them, against budgets. They are a subject's and not a workspace's,
 * because a caller can name as many workspaces as it likes.
 */
final class Budgets {
  private static final class Account {
    final Deadline period;
    int steps;
    Duration time = Duration.ZERO;

    Account(Deadline period) {
      this.period = period;
    }
  }

  private final Settings settings;
  private final Map<String, Account> accounts = new HashMap<>();

  Budgets(Settings settings) {
    this.settings = settings;
  }

  /** The call's deadline, or the end of its caller's time if that is sooner. */
  Deadline limit(Step step, Call call) {
    Duration most = budgetOf(call.caller()).time();
    if (most == null || isFree(step)) {
      return call.deadline();
    }
    synchronized (this) {
      return call.deadline().atMost(most.minus(account(call.caller()).time));
    }
  }

  Reply<?> charge(Step step, Call call, Supplier<Reply<?>> rest) {
    Grant.Budget budget = budgetOf(call.caller());
    if (budget.equals(Grant.Budget.NONE) || isFree(step)) {
      return rest.get();
    }
    Account account = begin(call.caller(), budget);
    // The deadline's clock stands still while a person is asked.
    long before = call.deadline().nowNanos();
    try {
      return rest.get();
    } catch (Failure e) {
      if (e.code() == ErrorCode.TIMEOUT && usesUp(account, budget, call.deadline(), before)) {
        throw spent("time ran out during " + step.name() + ", which may be partly done", account);
      }
      throw e;
    } finally {
      synchronized (this) {
        account.time = account.time.plusNanos(call.deadline().nowNanos() - before);
      }
    }
  }

  /** Whether the deadline was the budget's. A step gives up a little before it. */
  private synchronized boolean usesUp(
      Account account, Grant.Budget budget, Deadline deadline, long before) {
    Duration allowed =
        Duration.ofNanos(deadline.nowNanos() - before).plusMillis(deadline.remainingMillis() + 10);
    if (budget.time() == null
        || deadline.isCancelled()
        || account.time.plus(allowed).compareTo(budget.time()) < 0) {
      return false;
    }
    account.time = budget.time();
    return true;
  }

  private synchronized Account begin(Caller caller, Grant.Budget budget) {
    Account account = account(caller);
    if (budget.steps() != null && account.steps >= budget.steps()) {
      throw spent(Texts.count(budget.steps(), "step") + " is spent", account);
    }
    if (budget.time() != null && account.time.compareTo(budget.time()) >= 0) {
      throw spent("time is spent", account);
    }
    account.steps++;
    return account;
  }

  private Account account(Caller caller) {
    Account known = accounts.get(caller.subject());
    if (known == null || known.period.isOver()) {
      accounts.values().removeIf(account -> account.period.isOver());
      known = new Account(Deadline.in(settings.get(PolicyKeys.BUDGET_PERIOD)));
      accounts.put(caller.subject(), known);
    }
    return known;
  }

  private Grant.Budget budgetOf(Caller caller) {
    Grant.Budget key = caller.grant().budget();
    return new Grant.Budget(
        least(settings.find(PolicyKeys.MAX_STEPS), key.steps()),
        least(settings.find(PolicyKeys.MAX_TIME), key.time()));
  }

  private static <T extends Comparable<T>> @Nullable T least(Optional<T> server, @Nullable T key) {
    return server.filter(limit -> key == null || limit.compareTo(key) < 0).orElse(key);
  }

  /** A batch pays by its steps, and a caller can always close its browser. */
  private static boolean isFree(Step step) {
    return step.spec().nests()
        || (step.name().equals("session")
            && step.arguments().path("action").asString("").matches("(?i)|status|close|forget"));
  }

  private static Failure spent(String what, Account account) {
    return new Failure(
        ErrorCode.LIMIT_EXCEEDED,
        "This caller's budget of " + what + ".",
        "Stop here and report; a new budget starts in %s."
            .formatted(Texts.count(account.period.remainingMillis() / 60_000 + 1, "minute")));
  }
}
