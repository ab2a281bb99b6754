package dev.bridle.toolset.admin;

import dev.bridle.action.Call;
import dev.bridle.action.Engine;
import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Progress;
import dev.bridle.config.Keys;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.flow.Library;
import dev.bridle.server.Faults;
import dev.bridle.server.auth.ApiKey;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.workspace.Roster;
import dev.bridle.workspace.Workspace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * All that the admin routes work with.
 *
 * @param dialects the first that has opened a workspace speaks for it, so Bridle's own comes last
 */
public record Office(Engine engine, ApiKeys keys, List<Dialect> dialects) {
  private static final Duration STORE_TIME = Duration.ofSeconds(10);
  private static final Duration TIME_IN_TURN = Duration.ofMinutes(1);

  /**
   * The workspace's own caller, with its key's grant. A workspace takes its network rules from its
   * first caller, so it must never be entered with a wider one.
   */
  public Caller caller(Address at) {
    Caller caller = Caller.remote(at.subject(), at.name());
    if (!ApiKeys.isKey(at.subject())) {
      return caller;
    }
    return keys.list().stream()
        .map(ApiKey::identity)
        .filter(identity -> identity.subject().equals(at.subject()))
        .findAny()
        .map(identity -> caller.with(identity.grant()))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "The key that this workspace belonged to has been removed.",
                "Its files, flows and timeline can still be read."));
  }

  public void require(Address at) {
    if (roster().find(at.subject(), at.name(), soon()).isEmpty()) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no workspace " + Faults.quote(at.key()) + ".",
          "Use a key from /admin/workspaces.");
    }
  }

  /** For the parts of a workspace that need no turn. */
  Workspace onlook(Address at) {
    require(at);
    return engine.workspaces().withoutTurn(caller(at), at.name());
  }

  /** Waits for the calls that are under way, and leaves the workspace's news to its agent. */
  <T> T inTurn(Address at, Function<Call, T> work) {
    require(at);
    return inTurn(engine, caller(at), work);
  }

  static <T> T inTurn(Engine engine, Caller caller, Function<Call, T> work) {
    var request =
        new Engine.Request("admin", Json.object(), caller, new Cancellation(), Progress.IGNORED);
    return engine
        .enter(
            request,
            TIME_IN_TURN,
            call -> {
              try {
                return work.apply(call);
              } finally {
                call.workspace().conclude().notes().forEach(call.workspace().news()::add);
              }
            })
        .get();
  }

  Dialect dialect(Address at) {
    return dialects.stream()
        .filter(each -> each.hasOpened(at.stored(), soon()))
        .findFirst()
        .orElseThrow();
  }

  Roster roster() {
    return engine.workspaces().roster();
  }

  WorkspaceFiles files(Address at) {
    return engine.workspaces().cabinet().of(at.subject(), at.name());
  }

  /** The owner's {@code global} is the shared one, which only the console can write to. */
  Library library(Address at) {
    Path data = engine.settings().get(Keys.DATA_DIR);
    return at.equals(new Address(Caller.OWNER, Library.GLOBAL))
        ? Library.global(data)
        : Library.of(data, at.subject(), at.name());
  }

  static Deadline soon() {
    return Deadline.in(STORE_TIME);
  }
}
