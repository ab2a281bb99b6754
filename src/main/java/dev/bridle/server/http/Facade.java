package dev.bridle.server.http;

import dev.bridle.server.Toolset;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Another product's interface, served beside Bridle's own. Its MCP is at {@code /mcp/<name>}.
 *
 * @param routes its others. Of two with one method and path, that of a leading facade wins
 * @param leads whether it has {@code /mcp} too, and words the errors of paths that lead nowhere
 */
public record Facade(
    String name, Toolset toolset, List<Route> routes, ErrorForm errors, boolean leads) {
  /** The same, with more around its toolset. */
  public Facade wrapped(UnaryOperator<Toolset> wrap) {
    return new Facade(name, wrap.apply(toolset), routes, errors, leads);
  }
}
