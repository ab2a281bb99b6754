package dev.bridle.cli.run;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;
import tools.jackson.databind.node.ObjectNode;

/** The arguments of {@code bridle run}. */
public record RunOptions(
    String flow,
    ObjectNode params,
    @Nullable Path data,
    @Nullable Path results,
    @Nullable Path junit,
    int parallel,
    int fromStep,
    boolean resume,
    boolean update,
    boolean verbose,
    @Nullable String workspace) {
  private static final int MOST_PARALLEL = 32;

  public static CommandSpec describe(CommandSpec spec) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .paramLabel("FLOW")
            .type(String.class)
            .required(true)
            .description("A flow file, a bflow workflow file, or the name of a saved flow.")
            .build());
    spec.addOption(
        OptionSpec.builder("--param")
            .paramLabel("NAME=VALUE")
            .type(List.class)
            .auxiliaryTypes(String.class)
            .arity("1")
            .description("A parameter. May be repeated.")
            .build());
    add(spec, "--data", "FILE", String.class, "CSV or JSON Lines: one run for each row.");
    add(
        spec,
        "--parallel",
        "N",
        int.class,
        "How many rows run at once, each in a browser of its own.");
    add(
        spec,
        "--results",
        "FILE",
        String.class,
        "Where the rows' results go: .csv, .json or .jsonl.");
    add(
        spec,
        "--resume",
        "",
        boolean.class,
        "Leave out the rows that an earlier run for these results passed.");
    add(spec, "--junit", "FILE", String.class, "Write a JUnit XML report.");
    add(
        spec,
        "--update",
        "",
        boolean.class,
        "If the run passes, write healed steps back to the file.");
    add(spec, "--from-step", "N", int.class, "Start at this step.");
    add(spec, "--verbose", "", boolean.class, "Report every step's result.");
    add(
        spec,
        "--workspace",
        "NAME",
        String.class,
        "Use this workspace's logins and flows, in place of a clean browser.");
    spec.usageMessage()
        .footer(
            "",
            "Exit status: 0 passed, 1 a step failed, 2 bad input.",
            "Settings such as --headed and --browser apply too. See: bridle serve --help");
    return spec;
  }

  public static RunOptions of(ParseResult parsed) {
    ObjectNode params = Json.object();
    for (String param : parsed.matchedOptionValue("--param", List.<String>of())) {
      String[] parts = param.split("=", 2);
      require(parts.length == 2, "--param takes NAME=VALUE.");
      params.put(parts[0].strip(), parts[1]);
    }
    var options =
        new RunOptions(
            parsed.matchedPositionalValue(0, ""),
            params,
            path(parsed, "--data"),
            path(parsed, "--results"),
            path(parsed, "--junit"),
            parsed.matchedOptionValue("--parallel", 1),
            parsed.matchedOptionValue("--from-step", 1),
            parsed.hasMatchedOption("--resume"),
            parsed.hasMatchedOption("--update"),
            parsed.hasMatchedOption("--verbose"),
            parsed.hasMatchedOption("--workspace")
                ? parsed.matchedOptionValue("--workspace", "")
                : null);
    options.check();
    return options;
  }

  private void check() {
    require(
        parallel >= 1 && parallel <= MOST_PARALLEL, "--parallel takes 1 to " + MOST_PARALLEL + ".");
    require(
        data != null || (parallel == 1 && results == null && !resume),
        "--parallel, --results and --resume need --data.");
    require(!resume || results != null, "--resume needs the earlier run's --results.");
    require(data == null || !update, "--update is for a single run, without --data.");
    require(
        workspace == null || parallel == 1,
        "A workspace has one browser, so --workspace does not go with --parallel.");
    List<Path> files =
        Stream.of(Path.of(flow), data, results, junit)
            .filter(Objects::nonNull)
            .map(file -> file.toAbsolutePath().normalize())
            .toList();
    require(
        Set.copyOf(files).size() == files.size(),
        "FLOW, --data, --results and --junit must be different files.");
    for (Path output : Stream.of(results, junit).filter(Objects::nonNull).toList()) {
      Path folder = Objects.requireNonNullElse(output.toAbsolutePath().getParent(), output);
      require(
          !Files.isDirectory(output)
              && (folder.toFile().mkdirs()
                  || (Files.isDirectory(folder) && Files.isWritable(folder))),
          output + " cannot be written.");
    }
  }

  static void require(boolean holds, String cause) {
    if (!holds) {
      throw new Failure(ErrorCode.INVALID_ARGUMENT, cause, "See: bridle run --help");
    }
  }

  private static @Nullable Path path(ParseResult parsed, String flag) {
    return parsed.hasMatchedOption(flag) ? Path.of(parsed.matchedOptionValue(flag, "")) : null;
  }

  private static void add(
      CommandSpec spec, String flag, String label, Class<?> type, String meaning) {
    spec.addOption(
        OptionSpec.builder(flag)
            .paramLabel(label.isEmpty() ? "PARAM" : label)
            .type(type)
            .description(meaning)
            .build());
  }
}
