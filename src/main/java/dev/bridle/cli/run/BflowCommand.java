package dev.bridle.cli.run;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.UserProfile;
import dev.bridle.browser.UserProfiles;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Junit;
import dev.bridle.text.Texts;
import dev.bridle.toolset.authoring.workflow.Replay;
import dev.bridle.toolset.authoring.workflow.Workflow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** bflow's command line for replaying. Every flag that it does not know is a variable. */
public record BflowCommand(Stage stage) {
  public static final String USAGE =
      """
      Usage: bridle bflow mcp                 Serve the authoring tools over standard input and output.
             bridle bflow flow FILE [FLAG...]   Replay a workflow. Also: run
             bridle bflow profiles            List the local browser profiles.
             bridle bflow skill               Print the skill for authoring agents.

        --NAME=VALUE               Override a variable.
        --headed, --headless=false Show the browser.
        --profile=ID               Run in a copy of a local browser profile.
        --direct-profile           Run in the profile itself.
        --user-data-dir=FOLDER, --profile-directory=NAME
                                   Where the profile is.

      Bridle's own settings go before the word bflow, or in the environment.
      Exit status: 0 passed, 1 a step failed, 2 bad input.\
      """;

  public Stage.Ending replay(List<String> arguments) {
    List<String> files = arguments.stream().filter(word -> !word.startsWith("--")).toList();
    if (files.size() != 1) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "bflow flow takes one file, and flags as --name=value.",
          "See: bridle bflow --help");
    }
    Map<String, String> flags = new LinkedHashMap<>();
    arguments.stream()
        .filter(word -> word.startsWith("--"))
        .map(word -> word.substring(2).split("=", 2))
        .forEach(parts -> flags.put(parts[0], parts.length == 2 ? parts[1] : "true"));
    Boolean headed =
        Optional.ofNullable(flags.remove("headless")).map("false"::equalsIgnoreCase).orElse(null);
    headed =
        flags.containsKey("headed")
            ? Boolean.valueOf(!"false".equalsIgnoreCase(flags.remove("headed")))
            : headed;
    UserProfile profile = takeProfile(flags);
    ObjectNode variables = Json.object();
    flags.forEach((name, value) -> variables.set(name, typed(value)));
    return replay(
        stage,
        FlowText.read(stage.directory().resolve(files.getFirst())),
        variables,
        headed,
        profile);
  }

  /** With {@code headed} null, the workflow decides. */
  static Stage.Ending replay(
      Stage stage,
      FlowText source,
      ObjectNode variables,
      @Nullable Boolean headed,
      @Nullable UserProfile profile) {
    Workflow workflow = Workflow.checked(source);
    variables.propertyNames().stream()
        .filter(name -> !workflow.uses(name))
        .forEach(name ->
            stage.progress().accept("The workflow has no variable " + Texts.quote(name) + "."));
    if (workflow.hasRows()) {
      stage.progress().accept("data and dataSources are not run: the workflow runs once.");
    }
    var replay =
        new Replay(
            workflow,
            stage.studio(),
            headed != null ? headed : !workflow.isHeadless(),
            profile,
            stage.progress());
    stage.closer().accept(replay);
    ObjectNode result = replay.run(variables);
    boolean passed = result.path("success").asBoolean();
    int ending = passed ? 0 : result.path("steps").size();
    return new Stage.Ending(
        result,
        passed,
        result
            .path("steps")
            .valueStream()
            .map(step -> {
              boolean fatal = step.path("stepIndex").asInt() == ending;
              return new Junit.Case(
                  step.path("stepIndex").asInt() + " " + step.path("name").asString(),
                  step.path("durationMs").asLong(),
                  fatal ? step.path("error").asString("") : null,
                  !fatal && !step.path("status").asString().equals("pass"));
            })
            .toList());
  }

  /** true, false and numbers keep their type, unless that would change how they are written. */
  static JsonNode typed(String text) {
    return text.matches("true|false|0|-?[1-9]\\d{0,14}|-?(0|[1-9]\\d{0,8})\\.\\d{0,5}[1-9]")
        ? Json.parse(text)
        : StringNode.valueOf(text);
  }

  private @Nullable UserProfile takeProfile(Map<String, String> flags) {
    String id = flags.remove("profile");
    String folder = flags.remove("user-data-dir");
    String shortName = flags.remove("profile-dir");
    String directory = Optional.ofNullable(flags.remove("profile-directory")).orElse(shortName);
    boolean direct = "true".equalsIgnoreCase(flags.remove("direct-profile"));
    if (folder != null) {
      return new UserProfile(
          stage.directory().resolve(folder).toAbsolutePath(),
          Objects.requireNonNullElse(directory, "Default"),
          List.of(),
          direct);
    }
    String name = id != null ? id : directory;
    if (name == null && direct) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT, "--direct-profile needs a profile.", "Add --profile=ID.");
    }
    UserProfile profile = name == null ? null : new UserProfiles(stage.environment()).get(name);
    return profile != null && direct ? profile.directly() : profile;
  }
}
