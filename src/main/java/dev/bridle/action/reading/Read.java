package dev.bridle.action.reading;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Catalogue;
import dev.bridle.action.Reply;
import dev.bridle.action.shape.Doc;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.ModelKeys;
import dev.bridle.config.Settings;
import dev.bridle.model.Extraction;
import dev.bridle.model.Model;
import dev.bridle.page.Finder;
import dev.bridle.page.Tab;
import dev.bridle.page.Target;
import dev.bridle.page.read.Content;
import dev.bridle.text.Concealed;
import dev.bridle.text.Foreign;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Gets content out of a page. */
@ActionSpec(
    name = "read",
    effect = Effect.READS,
    paged = true,
    positional = "target",
    summary =
        "Read the page's main content, or a target, as Markdown (default), text, HTML or a field's value.")
public final class Read implements Action<Read.Input, Read.Result> {
  private static final int MOST_MATCHES = 50_000;

  public record Input(
      @Doc("What to read. The page by default.") @Nullable Target target,
      @Doc(
              "markdown by default, or text with fields. For the page, Markdown is its main content and text is all of it.")
          Content.@Nullable Format format,
      @Doc("Read this attribute, such as href, in place of the content.")
          @Nullable String attribute,
      @Doc(value = "Read every match of target.", hint = "Every match", fallback = "false")
          boolean all,
      @Doc(
              value =
                  "Names, each with a target inside the match. With all, gives a row of JSON for each match.",
              hint = "Name to target within each match; gives rows")
          @Nullable ObjectNode fields,
      @Doc(
              value =
                  "Read a hidden target too, such as a title. With all, keep the matches that are hidden or covered.",
              fallback = "false",
              listed = false)
          boolean hidden,
      @Doc(value = "Have a model extract this from what is read, as JSON.", listed = false)
          @Nullable String instruction,
      @Doc(value = "A JSON Schema that the model's answer must fit.", listed = false)
          @Nullable ObjectNode schema,
      @Doc(value = "The key of the model to ask, if not the default one.", listed = false)
          @Nullable String model,
      @Doc(value = "The model's temperature. Its own by default.", min = 0, max = 2, listed = false)
          @Nullable Double temperature) {
    boolean asksModel() {
      return instruction != null || schema != null;
    }

    public Input {
      Arguments.require(
          instruction != null || schema != null || (model == null && temperature == null),
          "model and temperature go with an instruction or a schema.",
          "Give one.");
      boolean needsTarget =
          all || (fields == null && (attribute != null || format == Content.Format.VALUE));
      Arguments.require(
          target != null || !needsTarget,
          "all, attribute and the format value need a target.",
          "Give one.");
    }
  }

  public record Result(
      @Doc("The page's address.") String url,
      @Doc(
              "The whole of what was read: text, or with fields an object. Null for a missing attribute.")
          @Nullable JsonNode content,
      @Doc("With all, the same for each match.") @Nullable List<JsonNode> items,
      @Doc("With an instruction or a schema, what the model made of it.")
          @Nullable JsonNode data) {}

  @Override
  public List<String> alsoListed(Settings settings) {
    return Model.isAnyIn(settings) ? List.of("instruction", "schema") : List.of();
  }

  @Override
  public Duration timeout(Input input, Settings settings, Catalogue catalogue) {
    Duration reading = settings.get(Keys.TIMEOUT);
    return input.asksModel() ? reading.plus(Model.longestTimeout(settings)) : reading;
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    if (!input.asksModel()) {
      return read(input, call);
    }
    Optional<String> key =
        Optional.ofNullable(input.model())
            .or(() -> call.browser().choices().chosen(ModelKeys.READER))
            .or(() -> call.settings().find(ModelKeys.READER));
    Model model = Model.chosen(call.settings(), key.orElse(null));
    var extraction =
        new Extraction(model, input.instruction(), input.schema(), input.temperature());
    Deadline reading = call.deadline().atMost(call.settings().get(Keys.TIMEOUT));
    Result read = read(input, call.until(reading)).result();
    List<JsonNode> parts =
        read.items() != null ? read.items() : List.of(Objects.requireNonNull(read.content()));
    String text =
        parts.stream()
            .filter(part -> !part.isNull())
            .map(part -> part.isString() ? part.asString() : Json.text(part))
            .collect(Collectors.joining("\n\n"));
    JsonNode data = Concealed.maskData(extraction.from(text, call.deadline()));
    return Reply.of(
        new Result(read.url(), read.content(), read.items(), data), "", Prose.of(Json.text(data)));
  }

  private static Reply<Result> read(Input input, Call call) {
    Map<String, Target.Locator> fields = locators(input.fields());
    Content.Format format =
        input.format() != null
            ? input.format()
            : fields.isEmpty() ? Content.Format.MARKDOWN : Content.Format.TEXT;
    var content = new Content(format, input.attribute(), input.hidden(), fields);
    Deadline deadline = call.deadline();
    Target target = input.target();
    Tab tab = call.tab(target);
    if (target != null && input.all()) {
      List<JsonNode> items =
          new Finder(tab, input.hidden())
              .withAll(target, MOST_MATCHES, deadline, found -> content.of(found, deadline));
      var lines = new Prose();
      items.forEach(item -> lines.line(show(item)));
      return Reply.of(
          new Result(tab.url(), null, items, null),
          items.size() == 1 ? "1 match:" : items.size() + " matches:",
          lines);
    }
    JsonNode value =
        target == null
            ? content.ofPage(tab.top(), deadline)
            : new Finder(tab)
                .with(
                    target, deadline, element -> content.of(List.of(element), deadline).getFirst());
    return Reply.of(new Result(tab.url(), value, null, null), "", Prose.of(show(value)));
  }

  private static String show(JsonNode value) {
    if (value.isNull()) {
      return "(no such attribute)";
    }
    return !value.isString()
        ? Json.text(value)
        : value.asString().isEmpty() ? "(empty)" : Foreign.text(value.asString());
  }

  private static Map<String, Target.Locator> locators(@Nullable ObjectNode fields) {
    Map<String, Target.Locator> locators = new LinkedHashMap<>();
    for (var field : Objects.requireNonNullElseGet(fields, Json::object).properties()) {
      if (!field.getValue().isString()
          || !(Target.parse(field.getValue().asString()) instanceof Target.Locator locator)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            "The field " + Texts.quote(field.getKey()) + " is not a locator.",
            "Give one that works inside each match, such as css=.price.");
      }
      locators.put(field.getKey(), locator);
    }
    return locators;
  }
}
