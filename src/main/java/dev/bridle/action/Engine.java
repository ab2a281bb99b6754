package dev.bridle.action;

import dev.bridle.action.shape.Shape;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Progress;
import dev.bridle.config.Keys;
import dev.bridle.config.SecretKeys;
import dev.bridle.config.Settings;
import dev.bridle.secret.Secrets;
import dev.bridle.text.Cursors;
import dev.bridle.text.Prose;
import dev.bridle.workspace.Handoffs;
import dev.bridle.workspace.News;
import dev.bridle.workspace.Visit;
import dev.bridle.workspace.Workspace;
import dev.bridle.workspace.Workspaces;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Runs calls: checks the arguments, finds the workspace, waits for its turn, sends the step down
 * the {@link Chain}, adds the workspace's news, and cuts the text to its budget.
 */
public final class Engine implements AutoCloseable {
  /** A door needs a moment to send the answer. */
  private static final Duration TIME_TO_ANSWER = Duration.ofMillis(25);

  /** Kept in hand for the page, by a call that waits for a person. */
  private static final Duration TIME_TO_LOOK = Duration.ofSeconds(5);

  /**
   * One request. The arguments are as they came.
   *
   * @param arrivedNanos from when its time counts, by {@link System#nanoTime}
   */
  public record Request(
      String action,
      ObjectNode arguments,
      Caller caller,
      Cancellation cancellation,
      Progress progress,
      Consent consent,
      long arrivedNanos) {
    /** One that arrives now, from a caller behind whom no person can be reached. */
    public Request(
        String action,
        ObjectNode arguments,
        Caller caller,
        Cancellation cancellation,
        Progress progress) {
      this(
          action,
          arguments,
          caller,
          cancellation,
          progress,
          Consent.UNREACHABLE,
          System.nanoTime());
    }

    private Deadline deadlineAfter(Duration time) {
      return Deadline.in(time.minusNanos(System.nanoTime() - arrivedNanos), cancellation);
    }
  }

  /** A reply, within its budget. */
  public record Answer(String text, ObjectNode fields, @Nullable Image image) {}

  private final Catalogue catalogue;
  private final Workspaces workspaces;
  private final Settings settings;
  private final Policy policy;
  private final Journal journal;
  private final Chain chain;
  private final List<Runnable> dependants = new CopyOnWriteArrayList<>();

  /** Null if none are configured. */
  private final @Nullable Secrets secrets;

  private volatile Doorway doorway = Doorway.NONE;

  public Engine(Catalogue catalogue, Workspaces workspaces, Settings settings) {
    this.catalogue = catalogue;
    this.workspaces = workspaces;
    this.settings = settings;
    this.policy = new Policy(settings, catalogue);
    this.journal = new Journal(settings);
    this.chain = new Chain(journal, new Budgets(settings));
    List<Path> directories = settings.get(SecretKeys.DIRS);
    String entries = settings.find(SecretKeys.ENTRIES).orElse("{}");
    this.secrets =
        directories.isEmpty() && entries.equals("{}")
            ? null
            : Secrets.concealed(directories, entries, System.getenv());
  }

  public Catalogue catalogue() {
    return catalogue;
  }

  public Policy policy() {
    return policy;
  }

  public Journal journal() {
    return journal;
  }

  public Secrets secrets() {
    return secrets != null ? secrets : Secrets.none();
  }

  /**
   * Takes the request's place in its workspace's queue, at once. The caller must then get the
   * answer, on any thread.
   *
   * @throws Failure if the arguments are wrong
   */
  public Supplier<Answer> accept(Request request) {
    Definition<?> definition = catalogue.get(request.action());
    Common common = Common.SHAPE.read(request.arguments());
    String cursor = common.cursor();
    Step step = cursor == null ? definition.bind(request.arguments(), settings, catalogue) : null;
    Duration timeout = step != null ? step.timeout() : settings.get(Keys.TIMEOUT);
    Deadline whole = request.deadlineAfter(timeout).reserving(TIME_TO_ANSWER);
    int budget = Objects.requireNonNullElse(common.maxTokens(), settings.get(Keys.MAX_TOKENS));
    String name = workspaceOf(request.caller(), common);
    Function<Visit, Answer> answer =
        visit ->
            visit.run(
                whole,
                deadline -> {
                  var call =
                      new Call(
                          this,
                          visit.workspace(),
                          request.caller(),
                          deadline,
                          budget,
                          request.progress(),
                          new Oversight(request.consent()));
                  return step != null
                      ? run(step, call, common)
                      : resume(Objects.requireNonNull(cursor), common, visit.workspace());
                });
    boolean waits = step != null && definition.awaitsPerson(request.arguments());
    Visit visit = workspaces.visit(request.caller(), name);
    if (!waits) {
      return () -> answer.apply(visit);
    }
    return () -> {
      Handoffs handoffs = visit.workspace().handoffs();
      if (visit.run(whole, _ -> handoffs.present()).isPresent()) {
        handoffs.awaitEnd(whole.reserving(TIME_TO_LOOK));
      }
      return answer.apply(workspaces.visit(request.caller(), name));
    };
  }

  /**
   * Takes a place in the queue of the caller's workspace, for a toolset whose tool is several
   * steps. The work sends each through {@link Call#run}, and ends with {@link Workspace#conclude}.
   */
  public <T> Supplier<T> enter(Request request, Duration time, Function<Call, T> work) {
    Caller caller = request.caller();
    Deadline whole = request.deadlineAfter(time);
    Visit visit =
        workspaces.visit(
            caller, Objects.requireNonNullElse(caller.workspace(), caller.defaultWorkspace()));
    int budget = settings.get(Keys.MAX_TOKENS);
    return () ->
        visit.run(
            whole,
            deadline ->
                work.apply(
                    new Call(
                        this,
                        visit.workspace(),
                        caller,
                        deadline,
                        budget,
                        request.progress(),
                        new Oversight(request.consent()))));
  }

  /** For what has work in the engine that must be wound up while it still runs. */
  public void beforeClose(Runnable action) {
    dependants.add(action);
  }

  /** From now on handoffs have links. The engine closes the doorway. */
  public void admitPeopleAt(Doorway served) {
    doorway = served;
  }

  public Doorway doorway() {
    return doorway;
  }

  public Workspaces workspaces() {
    return workspaces;
  }

  @Override
  public void close() {
    dependants.forEach(Runnable::run);
    doorway.close();
    journal.flush();
    workspaces.close();
    if (secrets != null) {
      secrets.close();
    }
  }

  public Settings settings() {
    return settings;
  }

  Chain chain() {
    return chain;
  }

  private static String workspaceOf(Caller caller, Common common) {
    String named = caller.workspace() != null ? caller.workspace() : common.workspace();
    return named != null ? named.strip() : caller.defaultWorkspace();
  }

  private Answer run(Step step, Call call, Common common) {
    Workspace workspace = call.workspace();
    if (common.workspace() != null && !common.workspace().strip().equals(workspace.name())) {
      workspace
          .news()
          .add("Ignored the workspace argument: the connection names " + workspace.name() + ".");
    }
    Reply<?> reply;
    try {
      reply = chain.run(step, call);
    } catch (Failure e) {
      Prose text = Outgoing.failure(e.message(), workspace.conclude().notes());
      // The code goes before the text.
      throw new Failure(
          e.code(), workspace.cursors().first(text, call.budget() - 10).text(), "", e);
    }
    News.Bulletin news = workspace.conclude();
    Cursors.Part part =
        workspace.cursors().first(Outgoing.text(reply, news.notes()), call.budget());
    var envelope =
        new Envelope(
            workspace.name(), part.cursor(), Outgoing.notes(news.notes()), news.downloads());
    return new Answer(
        part.text(), Outgoing.fields(reply.result()).setAll(Shape.write(envelope)), reply.image());
  }

  private static Answer resume(String cursor, Common common, Workspace workspace) {
    Cursors.Part part = workspace.cursors().next(cursor, common.maxTokens());
    var envelope = new Envelope(workspace.name(), part.cursor(), List.of(), List.of());
    return new Answer(part.text(), Shape.write(envelope), null);
  }
}
