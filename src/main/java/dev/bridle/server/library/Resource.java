package dev.bridle.server.library;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Something to read at a URI, or at each URI of a template.
 *
 * @param uri may hold {@code {name}} for one segment and {@code {+name}} for the rest of the path,
 *     and may end with {@code {?a,b}} for a query
 * @param mimeType null if it differs from one URI to the next
 * @param reader runs on a thread of its own, and throws {@link dev.bridle.base.Failure}
 */
public record Resource(
    String uri,
    String name,
    String description,
    @Nullable String mimeType,
    boolean listed,
    Function<Lookup, Content> reader) {

  public static Resource of(
      String uri,
      String name,
      String description,
      @Nullable String mimeType,
      Function<Lookup, Content> reader) {
    return new Resource(uri, name, description, mimeType, true, reader);
  }

  public static Resource json(
      String uri, String name, String description, Function<Lookup, JsonNode> reader) {
    return of(uri, name, description, Content.JSON, at -> new Content.Data(reader.apply(at)));
  }

  /** Answers, but is in no list: a retired spelling, say. */
  public static Resource unlisted(String uri, Function<Lookup, Content> reader) {
    return new Resource(uri, uri, "", null, false, reader);
  }

  public boolean isTemplate() {
    return uri.contains("{");
  }

  /** The URI without its query, which is all that some clients can offer their users. */
  public @Nullable String plainUri() {
    String path = UriTemplate.withoutQuery(uri);
    return path.contains("{") ? null : path;
  }
}
