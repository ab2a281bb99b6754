package dev.bridle.browser.grid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.TemporaryFiles;
import dev.bridle.browser.grid.GridClient.Answer;
import dev.bridle.browser.grid.Sessions.Session;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/**
 * Moves files to and from a session's node. Either way a file travels zipped, in base64, inside
 * JSON; it passes through our disk, so that its size costs us no memory.
 */
final class GridFiles {
  private static final String NO_FILE = "bridle-asks-for-the-folder";
  private static final Pattern FOLDER =
      Pattern.compile("\\[" + NO_FILE + "] in directory (.+?)\\.(?: Found|\\s*$|\\s*\\n)");

  private final GridClient grid;
  private final Session session;
  private final TemporaryFiles temporary = new TemporaryFiles();

  GridFiles(GridClient grid, Session session) {
    this.grid = grid;
    this.session = session;
  }

  /**
   * The folder that the Grid serves downloads from, or empty. A context of our own has to be
   * pointed at it, and the Grid names it only when asked for a file that is not there.
   */
  static String findDownloadFolder(GridClient grid, String session, Deadline deadline) {
    var asked = grid.post("/session/" + session + "/se/files", Json.object().put("name", NO_FILE));
    Matcher folder =
        FOLDER.matcher(grid.await(asked, deadline).value().path("message").asString(""));
    return folder.find() ? folder.group(1) : "";
  }

  static Failure noDownloads() {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "The Grid's node does not hand over downloads.",
        "Start it with --enable-managed-downloads true.");
  }

  /** Gives the path that the file has on the node. */
  Path upload(Path file, Deadline deadline) {
    try (var zipped = temporary.create()) {
      try (OutputStream out = Files.newOutputStream(zipped.path());
          var zip = new ZipOutputStream(Base64.getEncoder().wrap(new BufferedOutputStream(out)))) {
        zip.putNextEntry(new ZipEntry(String.valueOf(file.getFileName())));
        Files.copy(file, zip);
      }
      var body =
          BodyPublishers.concat(
              BodyPublishers.ofString("{\"file\":\""),
              BodyPublishers.ofFile(zipped.path()),
              BodyPublishers.ofString("\"}"));
      Answer answer = grid.await(grid.send("POST", path("/se/file"), body), deadline);
      if (!answer.isGood() || !answer.value().isString()) {
        throw grid.refusal("take the file", answer);
      }
      return Path.of(answer.value().asString());
    } catch (IOException e) {
      throw broken(e);
    }
  }

  /** Gives a temporary copy of a finished download. */
  Path download(Path onNode, Deadline deadline) {
    if (session.downloads().isEmpty()) {
      throw noDownloads();
    }
    String name = onNode.toString().replaceFirst("(?s)^.*[/\\\\]", "");
    try (var json = temporary.create();
        var zipped = temporary.create();
        var file = temporary.create()) {
      fetch(name, json.path(), deadline);
      decodeContents(json.path(), zipped.path());
      try (var zip = new ZipInputStream(Files.newInputStream(zipped.path()));
          OutputStream out = Files.newOutputStream(file.path())) {
        if (zip.getNextEntry() == null) {
          throw new IOException("the Grid sent no file");
        }
        zip.transferTo(out);
      }
      return file.keep();
    } catch (IOException | JacksonException e) {
      throw broken(e);
    }
  }

  /** Deletes the copies that nobody took. */
  void close() {
    temporary.close();
  }

  /** A request's own time limit ends with its headers, so the body is not read as a stream. */
  private void fetch(String name, Path json, Deadline deadline) throws IOException {
    var body = GridClient.json(Json.object().put("name", name));
    var request = grid.send("POST", path("/se/files"), body, BodyHandlers.ofFile(json, WRITE));
    try {
      int status = deadline.await(request, grid.toString()).statusCode();
      if (status != 200) {
        String text = new String(Files.readAllBytes(json), UTF_8);
        throw grid.refusal("hand over the file", Answer.of(status, text));
      }
    } finally {
      request.cancel(true);
    }
  }

  private static void decodeContents(Path json, Path file) throws IOException {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json);
        OutputStream out = Files.newOutputStream(file)) {
      for (JsonToken token; (token = parser.nextToken()) != null; ) {
        if (token == JsonToken.VALUE_STRING && "contents".equals(parser.currentName())) {
          parser.readBinaryValue(out);
        }
      }
    }
  }

  private String path(String rest) {
    return "/session/" + session.id() + rest;
  }

  private Failure broken(Exception cause) {
    return new Failure(
        ErrorCode.BROWSER_LOST,
        "The file did not get through to or from %s: %s.".formatted(grid, cause.getMessage()),
        "Retry.",
        cause);
  }
}
