package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** What the tests of files share. */
abstract class FileContract extends WorkspaceContract {
  private static final HttpClient HTTP =
      HttpClient.newBuilder()
          .version(HttpClient.Version.HTTP_1_1)
          .proxy(HttpClient.Builder.NO_PROXY)
          .build();

  /** {@code folder} is empty for the kept files. */
  JsonNode list(String folder) {
    String path = folder.isEmpty() ? "files" : "files/" + folder;
    return client.read("workspace://" + path, "/" + path);
  }

  List<String> names(String folder) {
    return list(folder).path("files").valueStream().map(f -> f.path("name").asString()).toList();
  }

  Client.Answer keep(String uri) {
    return door == Client.Door.MCP
        ? client.attempt("keep_file", "uri", uri)
        : Client.answer(client.rest("PUT", uri.replace("workspace:/", "") + "/kept", ""));
  }

  /** Has the open browser download this text, and gives its URI. */
  String download(String name, String text) {
    int before = names("downloads").size();
    site.download("export", name, text.getBytes(UTF_8));
    client.call("navigate", "url", site.url("export"));
    Eventually.passes(() -> assertThat(names("downloads")).hasSize(before + 1));
    return list("downloads").at("/files/0/uri").asString();
  }

  /** Puts a file in the documented layout, as an earlier deployment would have left it. */
  void place(String folder, String name, byte[] content) throws IOException {
    Path section = data().resolve("workspaces", client.workspace(), folder);
    Files.write(Files.createDirectories(section).resolve(name), content);
  }

  /** What an entry's link gives, to someone with no credentials. */
  byte[] follow(JsonNode entry) {
    HttpResponse<byte[]> response = send(served, "GET", entry.path("url").asString(), new byte[0]);
    assertThat(response.statusCode()).as(entry.toString()).isEqualTo(200);
    return response.body();
  }

  static HttpResponse<byte[]> send(
      Served to, String method, String path, byte[] body, String... headers) {
    var request =
        HttpRequest.newBuilder(URI.create(to.url(path)))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
    try {
      return HTTP.send(
          (headers.length == 0 ? request : request.headers(headers)).build(),
          HttpResponse.BodyHandlers.ofByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
