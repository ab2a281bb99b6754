package dev.bridle.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The runs from which the launcher's class archives are recorded: real commands, in a scratch data
 * directory and with none of the user's settings.
 */
public final class Training {
  private static final Duration LIMIT = Duration.ofMinutes(2);

  private Training() {}

  /** Takes "server" or "client", and the scratch directory. */
  public static void main(String[] arguments) throws IOException {
    CompletableFuture.delayedExecutor(LIMIT.toSeconds(), TimeUnit.SECONDS)
        .execute(() -> Runtime.getRuntime().halt(Exit.FAILED));
    String scratch = arguments[1];
    Map<String, String> environment = Map.of("BRIDLE_DATA_DIR", scratch, "HOME", scratch);
    System.exit(arguments[0].equals("server") ? server(environment) : client(environment));
  }

  private static int server(Map<String, String> environment) throws IOException {
    Pipe requests = Pipe.open();
    Pipe replies = Pipe.open();
    Thread.startVirtualThread(() -> converse(requests, replies));
    OutputStream out = Channels.newOutputStream(replies.sink());
    Terminal terminal =
        new Terminal(Channels.newInputStream(requests.source()), out, System.err, environment);
    return new Dispatcher(terminal).run(List.of("mcp"));
  }

  private static void converse(Pipe requests, Pipe replies) {
    BufferedReader in = new BufferedReader(Channels.newReader(replies.source(), UTF_8));
    try (var out = new PrintStream(Channels.newOutputStream(requests.sink()), true, UTF_8)) {
      for (String request : Resources.text("training/session.jsonl").lines().toList()) {
        out.println(request);
        if (Json.parse(request).has("id")) {
          System.out.println(in.readLine());
        }
      }
    } catch (IOException e) {
      System.out.println("The session broke off: " + e);
    }
  }

  private static int client(Map<String, String> environment) {
    Terminal terminal =
        new Terminal(InputStream.nullInputStream(), System.out, System.err, environment);
    new Dispatcher(terminal).run(List.of("session", "status", "--port", "0", "--server-idle=2m"));
    new Dispatcher(terminal).run(List.of("tabs", "list"));
    new Dispatcher(terminal).run(List.of("session", "--timeout-ms", "5000", "--json"));
    return new Dispatcher(terminal).run(List.of("stop"));
  }
}
