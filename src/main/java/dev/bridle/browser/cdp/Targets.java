package dev.bridle.browser.cdp;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.Interceptor;
import dev.bridle.browser.TabEvent;
import dev.bridle.browser.cdp.Overrides.Command;
import dev.bridle.browser.cdp.Overrides.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Keeps every target of a context in line with its options, since Chromium takes them target by
 * target. A new one gets them while it is still held.
 *
 * <p>Calls and the connection's thread both come here. The lock covers only the sending of
 * commands, never a wait, so a target gets each change once and in order.
 */
final class Targets {
  /** A tab that is frozen or showing a dialog follows when it can; the others need not wait. */
  private static final Duration TIME_TO_FOLLOW = Duration.ofSeconds(1);

  /** {@code bar} keeps calls from a tab that would not be as the options say. */
  private record Target(Session session, Kind kind, Consumer<Failure> bar) {}

  /** A worker is attached only while there is an option for it: that keeps it from sleeping. */
  private record Worker(Session parent, Session session) {}

  private final Session root;
  private final String context;
  private final Map<String, Target> live = new LinkedHashMap<>();
  private final Map<String, Worker> workers = new LinkedHashMap<>();
  private volatile ContextOptions options;
  private volatile @Nullable Interceptor interceptor;
  private Overrides overrides;
  private @Nullable HeldRequests heldRequests;

  Targets(Session root, String context, ContextOptions options) {
    this.root = root;
    this.context = context;
    this.options = options;
    this.overrides = new Overrides(options, null);
  }

  void configure(ContextOptions wanted, Deadline deadline) {
    Set<String> permissions = wanted.persona().permissions();
    Set<String> before = options.persona().permissions();
    if (!permissions.equals(before)) {
      Permissions.grant(root, context, permissions, deadline);
    }
    try {
      change(wanted, interceptor, deadline);
    } catch (Failure e) {
      // A change that was undone takes its permissions along.
      if (!permissions.equals(options.persona().permissions())) {
        Permissions.grant(root, context, before, deadline);
      }
      throw e;
    }
  }

  void intercept(@Nullable Interceptor wanted, Deadline deadline) {
    change(options, wanted, deadline);
  }

  /** For a context that was running before we came. */
  synchronized void attachWorkers() {
    if (concernsWorkers()) {
      var _ = root.ask("Target.getTargets").thenCompose(this::attachRunningWorkers);
    }
  }

  /**
   * Sets again what another connection has taken with it. Chromium ignores a value that it thinks
   * we have set, so each is first unset.
   */
  synchronized void renew() {
    for (Target target : live.values()) {
      Stream.concat(
              Overrides.NONE.since(overrides, target.kind()).stream(),
              overrides.since(Overrides.NONE, target.kind()).stream())
          .filter(command -> command.method().startsWith("Emulation."))
          .forEach(command -> target.session().tell(command.method(), command.parameters()));
    }
    options
        .persona()
        .permissions()
        .forEach(name -> {
          var _ = Permissions.add(root, context, name);
        });
  }

  synchronized void add(Session session, Kind kind, Consumer<Failure> bar) {
    var target = new Target(session, kind, bar);
    live.put(session.id(), target);
    update(target, Overrides.NONE).forEach(Compliance::barIfRefused);
  }

  /** Takes a held target that is neither a tab nor a frame, and lets it run. */
  synchronized void addOther(Session parent, Session session, JsonNode target) {
    String id = target.path("targetId").asString("");
    if (!isWorker(target) || !concernsWorkers() || workers.containsKey(id)) {
      parent.release(session);
      return;
    }
    workers.put(id, new Worker(parent, session));
    session
        .connection()
        .handle(session.id(), (method, event) -> onWorkerEvent(session, method, event));
    // Headers are added only with this on. Nothing reads the bodies.
    session.tell(
        "Network.enable", Json.object().put("maxTotalBufferSize", 1).put("maxPostDataSize", 1));
    add(session, Kind.WORKER, _ -> {});
    session.holdNewTargets();
    session.tell("Runtime.runIfWaitingForDebugger");
  }

  synchronized void remove(Session session) {
    if (live.remove(session.id()) == null) {
      return;
    }
    workers.values().removeIf(worker -> worker.session().id().equals(session.id()));
    // Workers end with the target that they were attached through, and nothing says so.
    for (Worker worker : List.copyOf(workers.values())) {
      if (worker.parent().id().equals(session.id())) {
        forget(worker.session());
      }
    }
    // What it set for its process has gone with it, though another target may live there.
    for (Command command : overrides.since(Overrides.NONE, Kind.WORKER)) {
      if (command.isShared()) {
        live.values()
            .forEach(other -> other.session().tell(command.method(), command.parameters()));
      }
    }
  }

  /** Answers an event about a held request. {@code log} is that of the request's tab. */
  void onRequestEvent(Session session, String method, JsonNode event, Consumer<TabEvent> log) {
    if (heldRequests == null) {
      heldRequests = new HeldRequests();
    }
    if (method.equals("Fetch.authRequired")) {
      heldRequests.onChallenge(session, event, options.network());
    } else {
      heldRequests.onHeld(session, event, options.network(), interceptor, log);
    }
  }

  /** Changes nothing if a tab refuses. One that does so too late is barred. */
  private void change(ContextOptions wanted, @Nullable Interceptor asked, Deadline deadline) {
    ContextOptions optionsBefore = options;
    Interceptor interceptorBefore = interceptor;
    List<Compliance> answers = apply(wanted, asked, deadline);
    for (Compliance answer : answers) {
      Optional<Failure> refusal = answer.refusal().getNow(Optional.empty());
      if (refusal.isPresent()) {
        apply(optionsBefore, interceptorBefore, deadline).forEach(Compliance::barIfRefused);
        throw refusal.get();
      }
    }
    answers.forEach(Compliance::barIfRefused);
  }

  private List<Compliance> apply(
      ContextOptions wanted, @Nullable Interceptor asked, Deadline deadline) {
    List<Compliance> answers = new ArrayList<>();
    List<CompletableFuture<?>> awaited = new ArrayList<>();
    synchronized (this) {
      Overrides before = overrides;
      boolean concerned = concernsWorkers();
      options = wanted;
      interceptor = asked;
      overrides = new Overrides(wanted, asked);
      live.values().forEach(target -> answers.addAll(update(target, before)));
      // Until a target has answered, its requests still take the old way.
      answers.forEach(answer -> awaited.add(answer.refusal()));
      if (concernsWorkers() && !concerned) {
        awaited.add(root.ask("Target.getTargets").thenCompose(this::attachRunningWorkers));
      } else if (!concernsWorkers()) {
        List.copyOf(workers.values()).forEach(this::detach);
      }
    }
    deadline.atMost(TIME_TO_FOLLOW).finishes(allOf(awaited));
    return answers;
  }

  /**
   * A tab's answers stand for its frames' and workers', which may lack a command. Only holding must
   * work in every frame; a dedicated worker's requests are held by its page.
   */
  private List<Compliance> update(Target target, Overrides before) {
    List<Compliance> answers = new ArrayList<>();
    for (Command command : overrides.since(before, target.kind())) {
      var answer = target.session().ask(command.method(), command.parameters());
      if (target.kind() == Kind.TAB
          || (target.kind() == Kind.FRAME && command.method().equals(Compliance.HOLD))) {
        answers.add(new Compliance(command.method(), answer, target.bar()));
      }
    }
    return answers;
  }

  private CompletableFuture<Void> attachRunningWorkers(JsonNode answer) {
    List<CompletableFuture<?>> attached = new ArrayList<>();
    for (JsonNode target : answer.path("targetInfos")) {
      if (isWorker(target) && target.path("browserContextId").asString("").equals(context)) {
        var parameters =
            Json.object().put("flatten", true).set("targetId", target.path("targetId"));
        attached.add(root.ask("Target.attachToTarget", parameters));
      }
    }
    return allOf(attached);
  }

  private void onWorkerEvent(Session session, String method, JsonNode event) {
    switch (method) {
      case "Fetch.requestPaused", "Fetch.authRequired" ->
          onRequestEvent(session, method, event, _ -> {});
      case "Target.attachedToTarget" ->
          addOther(session, session.named(event), event.path("targetInfo"));
      case "Target.detachedFromTarget" -> forget(session.named(event));
      // A service worker that starts again is held again.
      case "Inspector.targetReloadedAfterCrash" -> session.tell("Runtime.runIfWaitingForDebugger");
      default -> {}
    }
  }

  private void detach(Worker worker) {
    Session session = worker.session();
    worker.parent().tell("Target.detachFromTarget", Json.object().put("sessionId", session.id()));
    forget(session);
  }

  private void forget(Session session) {
    remove(session);
    session.connection().forget(session.id());
  }

  private boolean concernsWorkers() {
    return !overrides.since(Overrides.NONE, Kind.WORKER).isEmpty();
  }

  private static boolean isWorker(JsonNode target) {
    return target.path("type").asString("").endsWith("worker");
  }

  private static CompletableFuture<Void> allOf(List<CompletableFuture<?>> answers) {
    return CompletableFuture.allOf(answers.toArray(new CompletableFuture<?>[0]));
  }
}
