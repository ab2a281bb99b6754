package dev.bridle.browser;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * JSON messages over a WebSocket.
 *
 * <p>The socket takes one message at a time, so a writer thread drains a queue. The JDK's threads
 * are shared by all sockets, so they only queue what arrives, and a reader thread delivers it. An
 * empty text ends either queue.
 */
public final class WebSocketChannel implements Channel {
  private static final String END = "";

  /** How long what was sent before {@link #close} may take to leave. */
  private static final long FLUSH_SECONDS = 2;

  /** Past this many, the browser keeps what it has to say, so a noisy page cannot fill the heap. */
  private static final int MOST_UNREAD = 256;

  private final WebSocket socket;
  private final BlockingQueue<String> incoming;
  private final BlockingQueue<String> outgoing = new LinkedBlockingQueue<>();
  private final Runnable onClose;

  private WebSocketChannel(WebSocket socket, BlockingQueue<String> incoming, Runnable onClose) {
    this.socket = socket;
    this.incoming = incoming;
    this.onClose = onClose;
  }

  /**
   * Connects, or fails with {@code BROWSER_LOST}.
   *
   * @param address holds no password: that belongs in the headers
   * @param onClose runs at each {@link #close}
   */
  public static WebSocketChannel open(
      URI address, Map<String, String> headers, Runnable onClose, Deadline deadline) {
    WebSocket.Builder builder = client().newWebSocketBuilder();
    headers.forEach(builder::header);
    var arrivals = new Arrivals();
    CompletableFuture<WebSocket> opening = builder.buildAsync(address, arrivals);
    String where = address.getScheme() + "://" + address.getRawAuthority();
    if (!deadline.finishes(opening)) {
      var _ = opening.thenAccept(WebSocket::abort);
      throw deadline.expired("a connection to " + where);
    }
    if (opening.isCompletedExceptionally()) {
      Throwable cause = opening.exceptionNow();
      throw new Failure(
          ErrorCode.BROWSER_LOST,
          "Could not connect to the browser at %s: %s.".formatted(where, reason(cause)),
          "Check that it is running, and the address.",
          cause);
    }
    return new WebSocketChannel(opening.join(), arrivals.messages, onClose);
  }

  /** The one HTTP client of all that talks to browsers. It is made when first asked for. */
  public static HttpClient client() {
    return Shared.CLIENT;
  }

  /** Why a connection failed, in a few words. The JDK often gives none. */
  public static String reason(Throwable failure) {
    if (failure instanceof WebSocketHandshakeException refused) {
      return "it answered with HTTP status " + refused.getResponse().statusCode();
    }
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof UnresolvedAddressException) {
        return "no host has that name";
      }
      if (cause.getMessage() != null && !(cause instanceof CompletionException)) {
        return cause.getMessage();
      }
    }
    return "nothing listens there";
  }

  @Override
  public void listen(Consumer<JsonNode> receiver, Runnable ended) {
    Thread.ofVirtual().name("browser-writer").start(this::write);
    Thread.ofVirtual().name("browser-reader").start(() -> read(receiver, ended));
  }

  @Override
  public void send(JsonNode message) {
    outgoing.add(Json.text(message));
  }

  @Override
  public void close() {
    outgoing.add(END);
    incoming.add(END);
    CompletableFuture.delayedExecutor(FLUSH_SECONDS, TimeUnit.SECONDS).execute(socket::abort);
    onClose.run();
  }

  private void write() {
    try {
      for (String message = outgoing.take(); !message.isEmpty(); message = outgoing.take()) {
        socket.sendText(wellFormed(message), true).join();
      }
      socket.sendClose(WebSocket.NORMAL_CLOSURE, "").join();
    } catch (CompletionException | InterruptedException _) {
      socket.abort();
      incoming.add(END);
    }
  }

  private void read(Consumer<JsonNode> receiver, Runnable ended) {
    try {
      for (String message = incoming.take(); !message.isEmpty(); message = incoming.take()) {
        socket.request(1);
        try {
          receiver.accept(Messages.read(message));
        } catch (RuntimeException e) {
          System.getLogger("browser")
              .log(Level.WARNING, "A message from the browser was dropped", e);
        }
      }
    } catch (InterruptedException _) {
      // The same as the end of the stream.
    } finally {
      outgoing.add(END);
      ended.run();
    }
  }

  /** Half a surrogate pair has no UTF-8, and would break the socket. In JSON it can be escaped. */
  private static String wellFormed(String json) {
    StringBuilder escaped = null;
    int copied = 0;
    for (int i = 0; i < json.length(); i++) {
      if (Character.isSurrogate(json.charAt(i))) {
        escaped = escaped == null ? new StringBuilder() : escaped;
        escaped.append(json, copied, i).append("\\u").append(Integer.toHexString(json.charAt(i)));
        copied = i + 1;
      }
    }
    return escaped == null ? json : escaped.append(json, copied, json.length()).toString();
  }

  private static final class Shared {
    /** HTTP/1.1, because a Grid chokes on the offer of an upgrade to HTTP/2. */
    static final HttpClient CLIENT =
        HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private static final class Arrivals implements WebSocket.Listener {
    final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
    private StringBuilder parts = new StringBuilder();

    @Override
    public void onOpen(WebSocket socket) {
      socket.request(MOST_UNREAD);
    }

    @Override
    public @Nullable CompletionStage<?> onText(WebSocket socket, CharSequence part, boolean last) {
      parts.append(part);
      if (last && !parts.isEmpty()) {
        messages.add(parts.toString());
        parts = new StringBuilder();
      } else {
        socket.request(1);
      }
      return null;
    }

    @Override
    public @Nullable CompletionStage<?> onClose(WebSocket socket, int status, String reason) {
      messages.add(END);
      return null;
    }

    @Override
    public void onError(WebSocket socket, Throwable error) {
      messages.add(END);
    }
  }
}
