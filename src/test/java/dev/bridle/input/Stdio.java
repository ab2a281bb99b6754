package dev.bridle.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.input.Operation.Reply;
import dev.bridle.testing.Served;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** {@code bridle mcp} in a process of its own, asked one thing at a time. */
final class Stdio implements AutoCloseable {
  private final Process process;
  private final BufferedReader replies;
  private final Path log;

  /** {@code folder} is its home and its working directory. */
  Stdio(ProcessBuilder command, Path folder) throws IOException {
    log = Files.createTempFile(folder, "err", ".txt");
    command.environment().put("HOME", folder.toString());
    process = command.directory(folder.toFile()).redirectError(log.toFile()).start();
    replies = process.inputReader(UTF_8);
    send(Served.INITIALIZE);
  }

  Reply send(String line) {
    try {
      OutputStream input = process.getOutputStream();
      input.write(line.getBytes(UTF_8));
      input.write('\n');
      input.flush();
      while (true) {
        String reply = replies.readLine();
        assertThat(reply).as(() -> "The server ended: " + log()).isNotNull();
        if (!Json.parse(reply).has("method")) {
          return new Reply(200, reply);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(log(), e);
    }
  }

  String log() {
    try {
      return Files.readString(log);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().join();
  }
}
