package dev.bridle.browser.driver;

import dev.bridle.base.Failure;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** Answers that are still awaited, so that an event which dooms them can end the waiting. */
public final class Waits {
  private final Map<Object, CompletableFuture<?>> answers = new ConcurrentHashMap<>();

  public <T> CompletableFuture<T> add(CompletableFuture<T> answer) {
    var ticket = new Object();
    answers.put(ticket, answer);
    var _ = answer.whenComplete((_, _) -> answers.remove(ticket));
    return answer;
  }

  public void fail(Failure why) {
    answers.values().forEach(answer -> answer.completeExceptionally(why));
  }
}
