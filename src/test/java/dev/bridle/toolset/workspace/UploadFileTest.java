package dev.bridle.toolset.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpResponse;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class UploadFileTest extends FileContract {
  private static final String PAGE = "<input id=f type=file hidden>";
  private static final String FORM = "multipart/form-data; boundary=edge";
  private static final String SELECTOR = part("name=\"selector\"", "{\"css\": \"#f\"}");

  @Test
  void fromTextOrBase64() {
    open(PAGE);

    assertThat(upload("text", "é,b", "filename", "rows.csv")).isEqualTo("rows.csv text/csv é,b");
    assertThat(upload("text", "")).isEqualTo("upload.txt text/plain ");
    assertThat(upload("content", "e30=", "mime_type", "application/json; charset=utf-8"))
        .isEqualTo("upload.json application/json {}");
    assertThat(upload("text", "x", "filename", "../../a/b.txt"))
        .isEqualTo("_.._a_b.txt text/plain x");
  }

  @Test
  void fromEachOfTheFourSections() throws IOException {
    open(PAGE);
    place("files", "a b.txt", "kept".getBytes(UTF_8));
    place("screenshots", "s.png", "picture".getBytes(UTF_8));
    place("recordings", "r.mp4", "video".getBytes(UTF_8));

    assertThat(upload("file", download("d.csv", "1,2"))).isEqualTo("d.csv text/csv 1,2");
    assertThat(upload("file", "workspace://files/a%20b.txt")).isEqualTo("a b.txt text/plain kept");
    assertThat(upload("file", "workspace://files/screenshots/s.png"))
        .isEqualTo("s.png image/png picture");
    assertThat(upload("file", "workspace://files/recordings/r.mp4", "filename", "clip.mp4"))
        .isEqualTo("clip.mp4 video/mp4 video");
  }

  @Test
  void refusesAnythingButOneGoodSource() {
    open(PAGE);
    Map<String, String> input = css("#f");

    assertThat(client.fails(400, "upload_file", "selector", input)).contains("exactly one");
    assertThat(client.fails(400, "upload_file", "selector", input, "text", "a", "content", "YQ=="))
        .contains("exactly one");
    assertThat(client.fails(400, "upload_file", "selector", input, "content", "!"))
        .contains("not base64");
    assertThat(client.fails(404, "upload_file", "selector", input, "file", "workspace://files/no"))
        .contains("has no file");
    client.fails(
        404, "upload_file", "selector", input, "file", data().resolve("files-format").toString());
    assertThat(client.script("return f.files.length").asInt()).isZero();
  }

  @Test
  void restTakesAFormThatIsLargerThanJsonMayBe() throws IOException {
    open(PAGE);
    String large = "é\r\n--edg".repeat(200_000);
    String file = part("name=\"content\"; filename=\"été.txt\"", large);

    JsonNode result = Json.parse(post(200, SELECTOR + file + "--edge--\r\n"));

    assertThat(result.path("bytes").asInt()).isEqualTo(large.getBytes(UTF_8).length);
    assertThat(client.script("return f.files[0].name + f.files[0].size").asString())
        .isEqualTo("été.txt" + result.path("bytes"));
    String empty = part("name=\"file\"; filename=\"x\"", "");
    post(200, empty + SELECTOR + part("name=\"filename\"", "none.csv") + "--edge--\r\n");
    assertThat(seen()).isEqualTo("none.csv text/csv ");

    assertThat(post(400, SELECTOR + empty + empty + "--edge--\r\n")).contains("more than one file");
    assertThat(post(400, SELECTOR + empty)).contains("form cannot be read");
    assertThat(statusLineForAFormOf((64 << 20) + 1)).contains("413");
  }

  /** What the page then has, once the result has been checked against it. */
  private String upload(Object... source) {
    Object[] arguments = new Object[source.length + 2];
    arguments[0] = "selector";
    arguments[1] = css("#f");
    System.arraycopy(source, 0, arguments, 2, source.length);
    JsonNode result = client.call("upload_file", arguments);
    assertThat(client.script("return f.files[0].name + f.files[0].size").asString())
        .isEqualTo(result.path("filename").asString() + result.path("bytes"));
    return seen();
  }

  private String seen() {
    return client
        .script("const [x] = f.files; return x.text().then(t => `${x.name} ${x.type} ${t}`)")
        .asString();
  }

  private String post(int status, String form) {
    HttpResponse<String> response =
        served.post(
            "/browser/upload", form, "X-Workspace", client.workspace(), "Content-Type", FORM);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    return response.body();
  }

  /** Sends only the head of the request. */
  private String statusLineForAFormOf(int bytes) throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), served.server().port())) {
      String head =
          "POST /browser/upload?workspace=a HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
              + ("Content-Type: " + FORM + "\r\nContent-Length: " + bytes + "\r\n\r\n");
      socket.getOutputStream().write(head.getBytes(ISO_8859_1));
      return new String(socket.getInputStream().readNBytes(12), ISO_8859_1);
    }
  }

  private static String part(String disposition, String content) {
    return "--edge\r\nContent-Disposition: form-data; "
        + disposition
        + "\r\n\r\n"
        + content
        + "\r\n";
  }
}
