package dev.bridle.browser.extension;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Deadline;
import dev.bridle.base.Json;
import dev.bridle.browser.NotAttached;
import dev.bridle.browser.WebSocketChannel;
import dev.bridle.cli.Wiring;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.UsersFirefox;
import java.io.IOException;
import java.net.URI;
import java.net.http.WebSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The socket's guards, against a scripted caller. */
class SocketTest {
  private static final String ORIGIN = "moz-extension://0f0e0d0c-0000-4000-8000-000000000001";
  private static final String NONCE = "1".repeat(32);

  @TempDir Path data;
  private final int port = UsersFirefox.freePort();
  private Pairing pairing;
  private ExtensionSocket socket;

  /** Hears messages, and then "closed CODE REASON". */
  private final class Visitor implements WebSocket.Listener {
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    private final WebSocket wire;

    Visitor(String origin) {
      WebSocket.Builder builder = WebSocketChannel.client().newWebSocketBuilder();
      if (origin != null) {
        builder.header("Origin", origin);
      }
      wire = builder.buildAsync(URI.create("ws://127.0.0.1:" + port), this).join();
    }

    @Override
    public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
      heard.add(text.toString());
      from.request(1);
      return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
      heard.add("closed " + code + " " + reason);
      return null;
    }

    String next() throws InterruptedException {
      return heard.poll(20, TimeUnit.SECONDS);
    }

    String say(Object message) throws InterruptedException {
      wire.sendText(message.toString(), true).join();
      return next();
    }

    JsonNode greet() throws InterruptedException {
      return Json.parse(say(Json.object().put("nonce", NONCE)));
    }

    String prove(String proof, String build) throws InterruptedException {
      return say(Json.object().put("proof", proof).put("build", build).put("product", "Scripted"));
    }

    String enter() throws InterruptedException {
      return prove(proofFor(greet(), port), AddOn.built().build());
    }
  }

  @BeforeEach
  void listen() throws IOException {
    pairing = Pairing.make(data);
    socket = new ExtensionSocket(port, data);
  }

  @AfterEach
  void close() {
    socket.close();
  }

  @Test
  void admitsOnlyAnExtensionsOrigin() throws InterruptedException {
    for (String origin : new String[] {null, "null", "http://127.0.0.1", ORIGIN + ".example"}) {
      assertThat(new Visitor(origin).next()).isEqualTo("closed 1008 origin");
    }
  }

  @Test
  void admitsOnlyAFreshProofOfTheCodeForThisPort() throws InterruptedException {
    String build = AddOn.built().build();
    var first = new Visitor(ORIGIN);
    JsonNode challenge = first.greet();
    assertThat(challenge.toString()).doesNotContain(pairing.code());

    assertThat(first.prove(challenge.path("proof").asString(), build))
        .isEqualTo("closed 1008 unpaired");
    var replayer = new Visitor(ORIGIN);
    replayer.greet();
    assertThat(replayer.prove(proofFor(challenge, port), build)).isEqualTo("closed 1008 unpaired");
    var relay = new Visitor(ORIGIN);
    assertThat(relay.prove(proofFor(relay.greet(), port + 1), build))
        .isEqualTo("closed 1008 unpaired");
    assertThat(new Visitor(ORIGIN).say("{")).isEqualTo("closed 1008 greeting");
    assertThat(new Visitor(ORIGIN).say(Json.object().put("nonce", 1)))
        .isEqualTo("closed 1008 greeting");
    assertThat(new Visitor(ORIGIN).say("x".repeat(2000))).startsWith("closed 1009");
    assertThatThrownBy(this::linkNow)
        .isInstanceOf(NotAttached.class)
        .hasMessageContaining("bridle extension");
  }

  @Test
  void saysWhenTheExtensionIsOfAnotherBuild() throws InterruptedException {
    var old = new Visitor(ORIGIN);

    assertThat(old.prove(proofFor(old.greet(), port), "other")).isEqualTo("closed 1008 outdated");
    assertThatThrownBy(this::linkNow).hasMessageContaining("another build");
  }

  @Test
  void oneExtensionAtATimeAndALurkerHoldsNoPlace() throws InterruptedException {
    new Visitor(ORIGIN).greet();

    assertThat(new Visitor(ORIGIN).enter()).contains("welcome");
    assertThat(new Visitor(ORIGIN).enter()).isEqualTo("closed 1008 taken");
    assertThat(linkNow().isOpen()).isTrue();
  }

  @Test
  void aCallThatIsGivenUpIsCancelledAndADisconnectFailsTheRest() throws InterruptedException {
    var extension = new Visitor(ORIGIN);
    extension.enter();
    Link link = socket.link(Deadline.in(Duration.ofSeconds(20)));

    assertThatThrownBy(() -> link.ask("ping", Json.object(), Deadline.in(Duration.ZERO)))
        .isInstanceOf(Deadline.Expired.class);
    JsonNode command = Json.parse(extension.next());
    assertThat(command.propertyNames())
        .containsExactlyInAnyOrder("correlationId", "cmd", "args", "deadline");
    assertThat(extension.next())
        .isEqualTo("{\"correlationId\":%s,\"cancel\":true}", command.path("correlationId"));

    CompletableFuture<JsonNode> pending = link.tell("ping", Json.object());
    extension.wire.abort();
    assertThatThrownBy(() -> Deadline.in(Duration.ofSeconds(20)).await(pending, "its end"))
        .isInstanceOf(NotAttached.class);
    assertThat(new Visitor(ORIGIN).enter()).contains("welcome");
  }

  @Test
  void aSecondServerIsRefusedThePort() {
    assertThatThrownBy(() -> new ExtensionSocket(port, data))
        .hasMessageContaining("Only one Bridle");
  }

  @Test
  void aWorkspaceCannotChooseTheAttachedBrowserOfAServerThatIsNotForIt() {
    Toolset server =
        Wiring.toolset(
            Settings.defaults().with(Keys.DATA_DIR, data).with(ExtensionKeys.PORT, port));
    try (var agent = new Agent(server, server::close)) {
      assertThat(
              agent
                  .failure("session", "action", "open", "options", Map.of("browser", "attached"))
                  .text())
          .startsWith("BLOCKED");
    }
  }

  private Link linkNow() {
    return socket.link(Deadline.in(Duration.ZERO));
  }

  private String proofFor(JsonNode challenge, int forPort) {
    return pairing.proof("extension", forPort, NONCE, challenge.path("nonce").asString());
  }
}
