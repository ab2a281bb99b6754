package dev.bridle.browser;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Deadline;
import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WebSocketChannelTest {
  /** Together they are several times what the two sockets hold. */
  private static final int MESSAGES = 800;

  private static final int MESSAGE_BYTES = 60_000;

  private final AtomicInteger written = new AtomicInteger();

  @Test
  void holdsBackABrowserThatSaysMoreThanIsReadAndLosesNothing() throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      var said = CompletableFuture.runAsync(() -> flood(server), Thread::startVirtualThread);
      Deadline patience = Deadline.in(Duration.ofMinutes(1));
      var address = URI.create("ws://127.0.0.1:" + server.getLocalPort());
      try (var channel = WebSocketChannel.open(address, Map.of(), () -> {}, patience)) {
        for (int before = -1; before != written.get(); ) {
          before = written.get();
          assertThat(Deadline.in(Duration.ofSeconds(1)).finishes(said)).isFalse();
        }

        List<Integer> heard = new ArrayList<>();
        var ended = new CompletableFuture<Boolean>();
        channel.listen(message -> heard.add(message.intValue()), () -> ended.complete(true));

        patience.await(ended, "the end");
        assertThat(heard).isEqualTo(IntStream.range(0, MESSAGES).boxed().toList());
      }
    }
  }

  /** Says each number, and closes in good order. */
  private void flood(ServerSocket server) {
    try (Socket socket = server.accept()) {
      String key =
          new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII))
              .lines()
              .takeWhile(line -> !line.isEmpty())
              .filter(line -> line.startsWith("Sec-WebSocket-Key: "))
              .toList()
              .getFirst()
              .split(" ", 2)[1];
      byte[] proof =
          MessageDigest.getInstance("SHA-1")
              .digest((key + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(US_ASCII));
      var out = new DataOutputStream(socket.getOutputStream());
      String head =
          "HTTP/1.1 101 OK\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ";
      out.write((head + Base64.getEncoder().encodeToString(proof) + "\r\n\r\n").getBytes(US_ASCII));
      for (int i = 0; i < MESSAGES; i++) {
        byte[] text = (" ".repeat(MESSAGE_BYTES) + i).getBytes(US_ASCII);
        out.writeInt(0x817E0000 | text.length);
        out.write(text);
        written.incrementAndGet();
      }
      out.writeShort(0x8800);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }
}
