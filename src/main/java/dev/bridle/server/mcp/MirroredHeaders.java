package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.server.Faults;
import dev.bridle.server.ToolSelection;
import io.javalin.http.Context;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/**
 * Since 2026-07-28 a request repeats parts of its body in headers. A gateway may have acted on
 * those, so the two must agree.
 */
final class MirroredHeaders {
  static final String VERSION = "MCP-Protocol-Version";

  private static final String ENCODED_START = "=?base64?";
  private static final String ENCODED_END = "?=";

  private MirroredHeaders() {}

  static void check(Context http, Request request, ToolSelection tools) {
    Optional<String> version = request.declaredVersion();
    if (version.isEmpty()) {
      return;
    }
    expect(VERSION, only(http, VERSION).equals(version.get()), version.get());
    if (Revision.require(version.get()).hasHandshake()) {
      return;
    }
    expect("Mcp-Method", only(http, "Mcp-Method").equals(request.method()), request.method());
    JsonNode name = request.params().path("name");
    JsonNode uri = request.params().path("uri");
    if (request.method().equals("resources/read") && uri.isString()) {
      compare(http, "Mcp-Name", uri);
    } else if (request.method().equals("prompts/get") && name.isString()) {
      compare(http, "Mcp-Name", name);
    } else if (request.method().equals("tools/call") && name.isString()) {
      compare(http, "Mcp-Name", name);
      tools
          .find(name.stringValue())
          .ifPresent(
              tool -> checkArguments(http, tool.brief(), request.params().path("arguments")));
    }
  }

  private static void checkArguments(Context http, JsonNode schema, JsonNode arguments) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      JsonNode value = arguments.path(property.getKey());
      checkArguments(http, property.getValue(), value);
      if (property.getValue().has("x-mcp-header")) {
        String header = "Mcp-Param-" + property.getValue().path("x-mcp-header").asString();
        if (value.isValueNode() && !value.isNull()) {
          compare(http, header, value);
        } else if (http.header(header) != null) {
          throw mismatch(header + " has no counterpart in the body. Leave it out.");
        }
      }
    }
  }

  private static void compare(Context http, String header, JsonNode value) {
    String given = decode(header, only(http, header));
    boolean same = value.isNumber() ? isNumber(given, value) : given.equals(value.asString());
    expect(header, same, value.asString());
  }

  private static boolean isNumber(String given, JsonNode number) {
    try {
      return new BigDecimal(given).compareTo(number.decimalValue()) == 0;
    } catch (NumberFormatException _) {
      return false;
    }
  }

  private static String only(Context http, String header) {
    List<String> values = Collections.list(http.req().getHeaders(header));
    if (values.size() != 1) {
      throw mismatch(header + " is missing or repeated. Send it once, with the body's value.");
    }
    return values.getFirst();
  }

  private static String decode(String header, String value) {
    int end = value.length() - ENCODED_END.length();
    if (!value.startsWith(ENCODED_START)
        || !value.endsWith(ENCODED_END)
        || end < ENCODED_START.length()) {
      if (value.chars().anyMatch(character -> character > '~')) {
        throw mismatch(header + " is not ASCII. Send it as =?base64?...?=.");
      }
      return value;
    }
    String encoded = value.substring(ENCODED_START.length(), end);
    if (encoded.length() % 4 != 0 || !encoded.matches("[A-Za-z0-9+/]*={0,2}")) {
      throw mismatch(header + " is not valid Base64. Use the standard alphabet, with padding.");
    }
    return new String(Base64.getDecoder().decode(encoded), UTF_8);
  }

  private static void expect(String header, boolean same, String inBody) {
    if (!same) {
      throw mismatch(header + " differs from the body. Set it to " + Faults.quote(inBody) + ".");
    }
  }

  private static RpcError mismatch(String problem) {
    return new RpcError(RpcError.HEADER_MISMATCH, "Header mismatch: " + problem);
  }
}
