package dev.bridle.input;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.RealServer;
import dev.bridle.cli.Run;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With 64 MiB of heap, input past a limit is refused in words, and the server goes on. */
class SmallHeapTest {
  private static final int MIB = 1 << 20;
  private static final String TOO_DEEP = "{\"a\":" + "[".repeat(100_000);
  private static final String TOO_MANY = "{\"a\":[" + "{},".repeat(1_000_000) + "{}]}";

  /** Each is under 1 MiB, and would be gigabytes if it were written out. */
  private static final List<String> BOMBS =
      List.of(
          laughs(),
          "name: &a " + "a".repeat(100_000) + "\nsteps: [" + "*a,".repeat(40_000) + "]",
          "name: a\nsteps: &a [*a, *a]",
          "name: a\nsteps: " + "[".repeat(100_000),
          "name: a\nsteps: [" + "1,".repeat(400_000) + "]",
          "? " + "k".repeat(200_000) + "\n: [" + "1,".repeat(20_000) + "]",
          "{\"" + "k".repeat(40_000) + "\":[" + "1,".repeat(100_000) + "1]}");

  @TempDir Path folder;

  @Test
  void overHttp() throws Exception {
    Run run = Run.start(bridle("serve", "--port", "0"), folder);
    try {
      Run.eventually("the server", () -> run.err().contains("/v1") || !run.process().isAlive());
      Matcher listening = Pattern.compile("Listening on (\\S+:(\\d+))").matcher(run.err());
      assertThat(listening.find()).as(run.err()).isTrue();
      String url = listening.group(1);
      int port = Integer.parseInt(listening.group(2));

      for (String path :
          List.of(
              "/mcp",
              "/mcp/workspace",
              "/v1/snapshot",
              "/browser/navigate?workspace=a",
              "/api/client/v1/browser/browsers")) {
        // The profiles API has one status for every bad body.
        String status = path.startsWith("/api") ? "400" : "413";
        assertThat(answerToEndlessBody(port, path, false)).as(path).contains(status, "larger than");
        assertThat(answerToEndlessBody(port, path, true)).as(path).contains(status, "larger than");
        assertThat(Served.request("POST", url + path, TOO_DEEP).body()).contains("nested over");
      }
      assertThat(Served.request("POST", url + "/mcp", TOO_MANY).body()).contains("tokens");
      assertThat(Served.request("POST", url + "/mcp", padded(6 * MIB)).statusCode()).isEqualTo(200);
      assertThat(run.err()).doesNotContain("OutOfMemory");
    } finally {
      run.process().destroy();
      run.process().onExit().join();
    }
  }

  @Test
  void overStdio() throws IOException {
    Path flows = Files.createDirectories(folder.resolve("workspaces/global/flows"));
    for (String bomb : BOMBS) {
      Files.writeString(flows.resolve("bomb" + BOMBS.indexOf(bomb) + ".yaml"), bomb);
    }
    try (var server = new Stdio(bridle("mcp"), folder)) {
      assertThat(server.send(padded(65 * MIB)).body()).contains("larger than");
      assertThat(server.send(TOO_DEEP).body()).contains("nested over");
      assertThat(server.send(TOO_MANY).body()).contains("tokens");
      for (int i = 0; i < BOMBS.size(); i++) {
        var show = Json.object().put("action", "show").put("name", "bomb" + i);
        assertThat(server.send(Served.toolCall("flow", show)).body()).contains("too many");
      }
      var login = Json.object().put("action", "import").put("path", huge("logins.json"));
      assertThat(server.send(Served.toolCall("logins", login)).body()).contains("32 MiB");
      assertThat(server.send(padded(6 * MIB)).body()).contains("\"result\"");
      assertThat(server.log()).doesNotContain("OutOfMemory");
    }
  }

  @Test
  void inFiles() throws Exception {
    String secrets =
        "secrets:\n  entries:\n    a: {description: &a "
            + "a".repeat(100_000)
            + ", allowed_urls: ["
            + "*a,".repeat(30_000)
            + "]}";
    for (String config : List.of(laughs(), secrets)) {
      Path file = Files.writeString(folder.resolve("config.yaml"), config);
      assertThat(refusal("mcp", "--config-file", file.toString())).contains("too much in them");
    }
    Path flow =
        Files.writeString(
            folder.resolve("flow.yaml"),
            "{name: a, parameters: {properties: {a: {type: string}}}, steps: [{tool: snapshot}]}");
    assertThat(refusal("run", flow.toString(), "--data", huge("rows.csv"))).contains("larger than");
  }

  private ProcessBuilder bridle(String... arguments) {
    ProcessBuilder command = RealServer.command(TestDriver.HEADLESS_SHELL, folder, arguments);
    command.command().addAll(1, List.of("-Xmx64m", "-XX:+UseSerialGC"));
    command.environment().put("HOME", folder.toString());
    return command;
  }

  private String refusal(String... arguments) throws Exception {
    Run.Result result = Run.start(bridle(arguments), folder).finish();
    assertThat(result.status()).as(result.err()).isEqualTo(2);
    return result.err();
  }

  private String huge(String name) throws IOException {
    try (var file = new RandomAccessFile(folder.resolve(name).toFile(), "rw")) {
      file.setLength(100 * MIB);
    }
    return folder.resolve(name).toString();
  }

  private static String padded(int length) {
    return Served.PING.replace("}", ",\"params\":{\"a\":\"" + "a".repeat(length) + "\"}}");
  }

  private static String laughs() {
    var text = new StringBuilder("a0: &a0 [" + "lol,".repeat(2000) + "]\n");
    for (int i = 1; i < 10; i++) {
      text.append("a%d: &a%d [*a%d, *a%<d]\n".formatted(i, i, i - 1));
    }
    return text.toString();
  }

  /** The body never ends, so an answer shows that the server did not wait for all of it. */
  private static String answerToEndlessBody(int port, String path, boolean chunked)
      throws IOException {
    try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      socket.setSoTimeout(60_000);
      OutputStream out = socket.getOutputStream();
      String length = chunked ? "Transfer-Encoding: chunked" : "Content-Length: " + 100 * MIB;
      out.write(
          "POST %s HTTP/1.1\r\nHost: 127.0.0.1:%d\r\nConnection: close\r\n%s\r\n\r\n"
              .formatted(path, port, length)
              .getBytes(US_ASCII));
      byte[] piece = ("10000\r\n" + " ".repeat(1 << 16) + "\r\n").getBytes(US_ASCII);
      Thread.startVirtualThread(() -> {
        try {
          for (int sent = 0; sent < 70 * MIB; sent += piece.length) {
            out.write(piece);
          }
        } catch (IOException _) {
          // The server has answered, and hung up.
        }
      });
      var answer = new StringBuilder();
      for (int next; (next = socket.getInputStream().read()) >= 0 && next != '}'; ) {
        answer.append((char) next);
      }
      return answer.toString();
    }
  }
}
