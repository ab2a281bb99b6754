package dev.bridle.server.mcp;

import static dev.bridle.server.FixtureToolset.NO_ARGUMENTS;
import static dev.bridle.server.FixtureToolset.PIXEL;
import static dev.bridle.server.FixtureToolset.text;

import dev.bridle.base.Json;
import dev.bridle.server.FixtureToolset;
import dev.bridle.server.ToolResult;
import dev.bridle.server.library.Content;
import dev.bridle.server.library.Library;
import dev.bridle.server.library.Prompt;
import dev.bridle.server.library.Resource;
import java.util.Base64;
import java.util.List;

/** The tools that the official conformance suite calls by name. */
final class ConformanceToolset {
  private ConformanceToolset() {}

  static FixtureToolset create() {
    var tools = new FixtureToolset();
    tools.add(
        "test_simple_text", NO_ARGUMENTS, _ -> text("This is a simple text response for testing."));
    tools.add(
        "test_image_content", NO_ARGUMENTS, _ -> new ToolResult("A pixel.", Json.object(), PIXEL));
    tools.add("test_error_handling", NO_ARGUMENTS, FixtureToolset::fail);
    tools.add(
        "test_tool_with_progress",
        NO_ARGUMENTS,
        call -> {
          List.of(0, 50, 100).forEach(done -> call.progress().report(done, 100, ""));
          return text("Done.");
        });
    tools.add("test_streaming_elicitation", NO_ARGUMENTS, _ -> text("Nothing to ask."));
    tools.add("test_input_required_result_elicitation", NO_ARGUMENTS, _ -> text("Nothing to ask."));
    tools.add("test_logging_tool", NO_ARGUMENTS, _ -> text("Nothing logged."));
    tools.add("test_reconnection", NO_ARGUMENTS, _ -> text("Still connected."));
    tools.add(
        "test_custom_header",
        """
        {"type":"object","properties":{"region":{"type":"string","x-mcp-header":"Region"}}}
        """,
        _ -> text("Routed."));
    tools.add(
        "json_schema_2020_12_tool",
        """
        {"$schema":"https://json-schema.org/draft/2020-12/schema","type":"object",
         "$defs":{"address":{"$anchor":"addressDef","type":"object"}},
         "properties":{"address":{"$ref":"#/$defs/address"}},
         "allOf":[{"anyOf":[{"required":["phone"]},{"required":["email"]}]}],
         "if":{"required":["address"]},"then":{"required":["phone"]},"else":{"required":["email"]},
         "additionalProperties":false}
        """,
        _ -> text("Valid."));
    return tools.with(library());
  }

  private static Library library() {
    byte[] pixel = Base64.getDecoder().decode(PIXEL.base64());
    List<Resource> resources =
        List.of(
            Resource.of(
                "test://static-text",
                "text",
                "Text.",
                "text/plain",
                _ ->
                    new Content.Text(
                        "text/plain", "This is the content of the static text resource.")),
            Resource.of(
                "test://static-binary",
                "binary",
                "A pixel.",
                "image/png",
                _ -> new Content.Bytes("image/png", pixel)),
            Resource.json(
                "test://template/{id}/data",
                "data",
                "Data by id.",
                at -> Json.object().put("id", at.get("id"))));
    List<Prompt> prompts =
        List.of(
            new Prompt("test_simple_prompt", "Plain.", List.of(), _ -> "A simple prompt."),
            new Prompt(
                "test_prompt_with_arguments",
                "With blanks.",
                List.of(
                    new Prompt.Argument("arg1", "One.", true),
                    new Prompt.Argument("arg2", "Two.", true)),
                Object::toString));
    return new Library(resources, prompts, List.of(), true);
  }
}
