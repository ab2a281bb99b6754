package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNullElse;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.flow.Flow;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Library;
import dev.bridle.server.Tool;
import dev.bridle.text.Concealed;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Stores a flow. */
@Offered(
    name = "save_flow",
    route = "PUT /flows/{name}",
    needs = Offered.Needs.TURN,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Save steps under a name, in place of any flow of this workspace that has it. Every step is checked first, and all problems are listed. flow://schema describes them.")
final class SaveFlow implements Operation<SaveFlow.Input, SaveFlow.Result> {
  public record Input(
      @Doc("1 to 64 letters, digits, dots, dashes and underscores.") String name,
      @Doc(
              "Each has tool and args, and may have id, note, return (true puts its result in the report) and onError (abort or continue). ${x} in an argument stands for a parameter.")
          List<ObjectNode> steps,
      @Doc("What it is for.") @Nullable String description,
      @Doc(
              "A JSON Schema such as {\"type\": \"object\", \"required\": [\"q\"], \"properties\": {\"q\": {\"type\": \"string\"}}}.")
          @Nullable ObjectNode parameters,
      @Doc(
              value = "No step starts later than this many seconds after the first.",
              fallback = "120",
              min = 0,
              max = 86_400)
          Double timeout) {}

  public record Result(
      @Doc("True.") boolean saved,
      @Doc("The workspace's name.") String workspace,
      @Doc("The flow's.") String name,
      @Doc("What it is for.") String description,
      @Doc("Their JSON Schema.") ObjectNode parameters,
      @Doc("In seconds.") JsonNode timeout,
      @Doc("As they were given.") List<ObjectNode> steps,
      @Doc("What in it may not work as meant.") @Nullable List<String> warnings) {}

  @Override
  public Result run(Input input, Job job) {
    Flows.admit("save", input.name(), job);
    ObjectNode document =
        Json.object()
            .put("name", Library.checked(input.name()))
            .put("description", requireNonNullElse(input.description(), ""));
    if (input.parameters() != null) {
      document.set("parameters", input.parameters());
    }
    document.set(
        "timeout",
        Json.parse(BigDecimal.valueOf(input.timeout()).stripTrailingZeros().toPlainString()));
    document.putArray("steps").addAll(input.steps());
    FlowCheck.Checked checked = FlowCheck.check(FlowText.of(document), Flows.VOCABULARY);
    Flow flow = checked.flow();
    refuseMasks(document, flow.name(), job);
    Flows.library(job).save(flow);
    return new Result(
        true,
        job.workspace(),
        flow.name(),
        flow.description(),
        flow.parameters(),
        document.path("timeout"),
        input.steps(),
        checked.warnings().isEmpty() ? null : checked.warnings());
  }

  /** A flow that was read with masks in it, and is saved back, would lose what they hid. */
  private static void refuseMasks(ObjectNode document, String name, Job job) {
    if (Json.text(document).contains(Concealed.MASK)) {
      Arguments.require(
          !isShownMasked(name, job),
          "The flow has " + Concealed.MASK + " where the stored one has a secret's value.",
          "Put the value back, or use write with secret, or a parameter. Nothing was saved.");
    }
  }

  private static boolean isShownMasked(String name, Job job) {
    try {
      ObjectNode stored =
          Flows.library(job).get(name).read().flow().json().deepCopy().without("name");
      return !Concealed.maskFields(stored).equals(stored);
    } catch (Failure _) {
      return false;
    }
  }
}
