package dev.bridle.server.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.WireJson;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The response to a line that was not read. A client whose request was merely too big would wait in
 * vain for a response without its id, so that is looked for where clients put it: before the
 * params, or last of all.
 */
final class RefusedLine {
  private static final int SEARCHED_BYTES = 512;
  private static final String ID = "\"id\"\\s*:\\s*(0|-?[1-9]\\d{0,17}|\"[ !#-\\[\\]-~]*\")\\s*";
  private static final String OTHER = "\"(?:jsonrpc|method)\"\\s*:\\s*\"[^\"]*\"\\s*";
  private static final Pattern LEADING =
      Pattern.compile("^\\s*\\{\\s*(?:" + OTHER + ",\\s*)*" + ID + ",");
  private static final Pattern TRAILING =
      Pattern.compile(",\\s*" + ID + "(?:,\\s*" + OTHER + ")*}\\s*$");

  private RefusedLine() {}

  static JsonNode response(Failure failure, byte[] line) {
    JsonNode id = failure.code() == ErrorCode.LIMIT_EXCEEDED ? findId(line) : null;
    return RpcError.unreadable(failure).response(id);
  }

  private static @Nullable JsonNode findId(byte[] line) {
    int length = Math.min(line.length, SEARCHED_BYTES);
    Matcher found = LEADING.matcher(new String(line, 0, length, UTF_8));
    if (!found.find()) {
      found = TRAILING.matcher(new String(line, line.length - length, length, UTF_8));
      if (!found.find()) {
        return null;
      }
    }
    return WireJson.read(found.group(1).getBytes(UTF_8));
  }
}
