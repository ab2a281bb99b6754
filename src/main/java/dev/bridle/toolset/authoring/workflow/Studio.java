package dev.bridle.toolset.authoring.workflow;

import dev.bridle.action.Engine;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.browser.UserProfile;
import dev.bridle.config.FlowKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.secret.Secret;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * What every run and session of one process shares.
 *
 * @param engines gives an engine with a browser of its own, in a person's profile if there is one
 */
public record Studio(
    Settings settings,
    Map<String, String> environment,
    Project project,
    BiFunction<Settings, @Nullable UserProfile, Engine> engines) {
  /** Starts nothing until a step needs the browser, which closes by itself once it is this idle. */
  public Player player(boolean headed, @Nullable UserProfile profile, Duration idle) {
    Engine engine =
        engines.apply(
            settings.with(Keys.HEADED, headed).with(Keys.SPARE, false).with(Keys.IDLE, idle),
            profile);
    return new Player(
        new Browsing(engine, project.caller()),
        new Variables(name -> variable(name, engine), project.output()),
        project);
  }

  private String variable(String name, Engine engine) {
    // A stored secret may be tied to origins, which reading its variable would get round.
    boolean isSecret =
        engine.secrets().list(Grant.ALL).stream()
            .flatMap(secret -> secret.keys().values().stream())
            .anyMatch(source ->
                source instanceof Secret.Source.Variable(String holder) && holder.equals(name));
    if (isSecret || !FlowKeys.mayRead(name, settings)) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The environment variable " + name + " is Bridle's own, or flows.env leaves it out.",
          "Use another.");
    }
    String value = environment.get(name);
    if (value == null) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "The environment variable " + name + " is not set.",
          "Set it where Bridle is started.");
    }
    return value;
  }
}
