package dev.bridle.server.http;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.Cabinet;
import dev.bridle.file.Content;
import dev.bridle.file.FileUri;
import dev.bridle.file.Links;
import dev.bridle.file.MediaTypes;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.file.WorkspaceFiles.Section;
import dev.bridle.server.Refusal;
import dev.bridle.text.Concealed;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Serves files at their links. The signature in a link is all that admits its holder. */
public final class FileLinkRoutes {
  private final Cabinet cabinet;
  private final Links links;
  private final Predicate<String> barred;

  private FileLinkRoutes(Cabinet cabinet, Links links, Predicate<String> barred) {
    this.barred = barred;
    this.cabinet = cabinet;
    this.links = links;
  }

  /**
   * From now on the cabinet's files have links, which these routes answer unless their subject is
   * barred.
   */
  public static List<Route> publish(Cabinet cabinet, Links links, Predicate<String> barred) {
    cabinet.publish(links);
    var routes = new FileLinkRoutes(cabinet, links, barred);
    return Stream.of(Section.values())
        .map(section ->
            new Route(
                HandlerType.GET,
                "/" + Links.route(section) + "/{holder}/{name}",
                Route.Audience.PUBLIC,
                http -> routes.serve(section, http)))
        .toList();
  }

  private void serve(Section section, Context http) throws IOException {
    String name = http.pathParam("name");
    Links.Holder holder =
        links.check(
            section,
            http.pathParam("holder"),
            name,
            http.queryParam("exp"),
            http.queryParam("sig"));
    if (barred.test(holder.subject())) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "The key that this link was made for no longer holds.",
          "Ask the server's operator.");
    }
    WorkspaceFiles files = cabinet.of(holder.subject(), holder.workspace());
    StoredFile file =
        files
            .find(section, name)
            .orElseThrow(() ->
                new Failure(
                    ErrorCode.NOT_FOUND,
                    "The file is gone: it was kept, was deleted or has expired.",
                    "List the files again."));
    boolean ours = section == Section.SCREENSHOTS || section == Section.RECORDINGS;
    send(
        http,
        file,
        Concealed.any() && !ours && file.bytes() <= WorkspaceFiles.LARGEST_READ
            ? Content.of(files.read(file))
            : files.content(file));
  }

  private static void send(Context http, StoredFile file, Content content) throws IOException {
    String tag = "\"" + file.bytes() + "-" + file.created().toEpochMilli() + "\"";
    String ifRange = http.header("If-Range");
    ByteRange range =
        ByteRange.of(
            ifRange == null || ifRange.equals(tag) ? http.header("Range") : null, content.size());
    if (range.isBeyond()) {
      http.header("Content-Range", "bytes */" + content.size());
      throw new Refusal(
          416,
          ErrorCode.INVALID_ARGUMENT,
          "The range starts beyond the file's " + content.size() + " bytes.",
          "Ask for an earlier one.");
    }
    boolean head = http.method().equals(HandlerType.HEAD);
    try (InputStream in = content.reader().open(range.from(), head ? 0 : range.length())) {
      describe(http, file, tag);
      if (range.partial()) {
        long last = range.from() + range.length() - 1;
        http.status(206)
            .header(
                "Content-Range", "bytes %d-%d/%d".formatted(range.from(), last, content.size()));
      }
      http.res().setContentLengthLong(range.length());
      try {
        in.transferTo(http.res().getOutputStream());
        http.res().flushBuffer();
      } catch (IOException _) {
        // A player drops its connection whenever it seeks. If it was the store that broke off, the
        // reply is shorter than it says, and so the connection is dropped.
      }
    }
  }

  private static void describe(Context http, StoredFile file, String tag) {
    String type = file.contentType();
    http.contentType(type)
        .header("Accept-Ranges", "bytes")
        .header("ETag", tag)
        .header("Referrer-Policy", "no-referrer")
        .header(
            "Content-Disposition",
            "inline; filename=\"%s\"; filename*=UTF-8''%s"
                .formatted(
                    file.name().replaceAll("[^ -~]|[\"\\\\%]", "_"),
                    FileUri.encode(file.name()).replace("*", "%2A")));
    if (MediaTypes.isInert(type)) {
      // A browser's own viewers do not start in a sandbox.
      http.res().setHeader("Content-Security-Policy", null);
    } else {
      // A saved page may style itself, but it runs nothing and asks nobody for anything.
      http.header(
          "Content-Security-Policy",
          "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:");
    }
  }
}
