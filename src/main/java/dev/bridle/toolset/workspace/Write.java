package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.Arguments;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.page.Tab;
import dev.bridle.server.Tool;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Types into a field. */
@Offered(
    name = "write",
    route = "POST /browser/write",
    visits = true,
    waits = true,
    step = true,
    traits = Tool.Trait.DESTRUCTIVE,
    summary =
        "Type text or a stored secret into a field, and read the field back. A select takes an option's label, a date field 2030-01-31, and a checkbox true or false.")
final class Write implements Operation<Write.Input, Write.Result> {
  /** A longer text goes in at once. */
  private static final int LONGEST_TYPED = 300;

  public record Key(
      @Doc("The secret, as secret://secrets lists it.") String name,
      @Doc("One of its keys.") String key) {}

  public record Input(
      @Doc(Selector.DOC) Selector selector,
      @Doc(value = "What to type. Empty text clears the field.", keepsEmpty = true)
          @Nullable String text,
      @Doc("In place of text: a stored secret, which is typed and never shown. Not with url.")
          @Nullable Key secret,
      @Doc(value = "Replace what the field holds. false types at its end.", fallback = "true")
          boolean clear,
      @Doc(value = "Press Enter afterwards.", fallback = "false") boolean submit) {
    public Input {
      // Some clients send "" for what they leave out.
      text = secret != null && "".equals(text) ? null : text;
      Arguments.require(
          Arguments.given(text, secret) == 1,
          "write takes text or secret.",
          "Give one or the other.");
    }
  }

  public record Result(
      @Doc("What the field held before any Enter. Null for a secret, or if the field had gone.")
          JsonNode value,
      @Doc("secret, if that was typed.") @Nullable String textFrom) {}

  @Override
  public void check(Input input, ObjectNode arguments) {
    Arguments.require(
        input.secret() == null
            || !arguments.hasNonNull("url")
            || arguments.path("url").asString("").isEmpty(),
        "secret does not go with url.",
        "Navigate first, and then write.");
  }

  @Override
  public Result run(Input input, Job job) {
    ObjectNode filling = input.selector().arguments().put("submit", input.submit());
    if (input.secret() != null) {
      job.act("fill", filling.put("secret", input.secret().name() + "." + input.secret().key()));
      if (!input.clear()) {
        job.note("A secret replaces what the field held, whatever clear says.");
      }
      return new Result(Json.orNull(null), "secret");
    }
    Tab tab = job.tab();
    tab.takeEntered();
    String text = requireNonNull(input.text());
    if (!input.clear()) {
      append(text, input, job);
    } else if (text.isEmpty()
        || text.length() > LONGEST_TYPED
        || text.matches("(?s).*[\r\n].*[^\r\n].*")
        || !retyped(text, input, job)) {
      job.act("fill", filling.put("value", text));
    }
    return new Result(Json.orNull(tab.takeEntered().orElse(null)), null);
  }

  private static void append(String text, Input input, Job job) {
    if (!text.isEmpty() || input.submit()) {
      job.act("type", keys(text, input));
    }
  }

  /** Key by key, as these clients' pages are used to. False for a field that takes no keys. */
  private static boolean retyped(String text, Input input, Job job) {
    try {
      job.act("type", keys(text, input).put("clear", true));
      return true;
    } catch (Failure e) {
      if (e.code() != ErrorCode.NOT_EDITABLE) {
        throw e;
      }
      return false;
    }
  }

  private static ObjectNode keys(String text, Input input) {
    return input
        .selector()
        .arguments()
        .put("text", input.submit() ? text + "\n" : text)
        .put("verify", false);
  }
}
