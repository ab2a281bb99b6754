package dev.bridle.browser.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Deadline;
import dev.bridle.base.Failure;
import dev.bridle.browser.Channel;
import dev.bridle.browser.WebSocketChannel;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * The socket of a browser that is starting. Messages wait until it has announced its port, and
 * leave at once then: Firefox admits one session, so ours must be the first.
 */
final class PortChannel implements Channel {
  private static final Pattern ANNOUNCEMENT =
      Pattern.compile("(?:(WebDriver BiDi)|DevTools) listening on (ws://\\S+)\\s*");
  private static final Duration CONNECT_TIME = Duration.ofMinutes(1);

  private final InputStream output;
  private final Path log;
  private final Runnable onClose;
  private final List<JsonNode> waiting = new ArrayList<>();
  private @Nullable Channel socket;

  /** {@code onClose} must end the browser, which is what ends the reading of its {@code output}. */
  PortChannel(InputStream output, Path log, Runnable onClose) {
    this.output = output;
    this.log = log;
    this.onClose = onClose;
  }

  @Override
  public void listen(Consumer<JsonNode> receiver, Runnable ended) {
    Thread.ofPlatform().daemon().name("browser-output").start(() -> read(receiver, ended));
  }

  @Override
  public synchronized void send(JsonNode message) {
    if (socket == null) {
      waiting.add(message);
    } else {
      socket.send(message);
    }
  }

  @Override
  public synchronized void close() {
    if (socket != null) {
      socket.close();
    }
    onClose.run();
  }

  private void read(Consumer<JsonNode> receiver, Runnable ended) {
    // Its classes load while the browser starts.
    var _ = WebSocketChannel.client();
    boolean connected = false;
    try (var lines = new BufferedReader(new InputStreamReader(output, UTF_8));
        Writer copy = Files.newBufferedWriter(log)) {
      for (String line; !connected && (line = lines.readLine()) != null; ) {
        copy.append(line).append('\n').flush();
        Matcher said = ANNOUNCEMENT.matcher(line);
        if (said.matches()) {
          connect(said.group(2) + (said.group(1) != null ? "/session" : ""))
              .listen(receiver, ended);
          connected = true;
        }
      }
      // A pipe that nobody reads would stop the browser.
      lines.transferTo(Writer.nullWriter());
    } catch (IOException | Failure _) {
      // The same as the end of its output.
    } finally {
      if (!connected) {
        ended.run();
      }
    }
  }

  private Channel connect(String address) {
    Channel opened =
        WebSocketChannel.open(URI.create(address), Map.of(), () -> {}, Deadline.in(CONNECT_TIME));
    synchronized (this) {
      waiting.forEach(opened::send);
      waiting.clear();
      socket = opened;
    }
    return opened;
  }
}
