package dev.bridle.cli.run;

import dev.bridle.action.Engine;
import dev.bridle.browser.UserProfile;
import dev.bridle.config.Settings;
import dev.bridle.config.StoreKeys;
import dev.bridle.flow.Junit;
import dev.bridle.toolset.authoring.workflow.Project;
import dev.bridle.toolset.authoring.workflow.Studio;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * What a replay is given by the command line.
 *
 * @param engines gives an engine, in a person's browser profile if there is one
 * @param closer has something closed when the command ends, by itself or by a signal
 * @param progress takes a line for standard error
 */
public record Stage(
    Settings settings,
    Map<String, String> environment,
    Path directory,
    BiFunction<Settings, @Nullable UserProfile, Engine> engines,
    Consumer<AutoCloseable> closer,
    Consumer<String> progress) {
  /** A report for standard output, and the same as test cases. */
  public record Ending(ObjectNode report, boolean passed, List<Junit.Case> cases) {}

  public Studio studio() {
    return new Studio(
        settings.with(StoreKeys.STORE, "memory"), environment, new Project(directory), engines);
  }
}
