package dev.bridle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.config.FileKeys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A real S3 server on loopback, SeaweedFS, which checks signatures. All tests share one bucket. */
public final class TestS3 {
  public static final String BUCKET = "bridle";
  public static final String ACCESS_KEY = "test-access-key";
  public static final String SECRET_KEY = "test-secret-key";

  private static final Path INSTALLED = Path.of(".tools/seaweedfs/bin/weed").toAbsolutePath();
  private static final Duration TIME_TO_START = Duration.ofMinutes(2);
  private static TestS3 shared;

  private final Path folder = Scratch.create();
  private final List<Integer> ports = freePorts(8);
  private final Process process;
  private final S3Client client;

  private TestS3() {
    process = start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::end));
    client =
        S3Client.builder()
            .endpointOverride(URI.create(url()))
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .defaultsMode(DefaultsMode.STANDARD)
            .credentialsProvider(
                StaticCredentialsProvider.create(
                    AwsBasicCredentials.create(ACCESS_KEY, SECRET_KEY)))
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .proxyConfiguration(proxy -> proxy.useEnvironmentVariablesValues(false)))
            .build();
    await(() -> client.createBucket(request -> request.bucket(BUCKET)));
    await(() ->
        client.putObject(request -> request.bucket(BUCKET).key("up"), RequestBody.fromString("1")));
  }

  public static synchronized TestS3 shared() {
    if (shared == null) {
      shared = new TestS3();
    }
    return shared;
  }

  public String url() {
    return "http://127.0.0.1:" + ports.getFirst();
  }

  /** The settings, with their files here under a new prefix. */
  public Settings in(Settings settings) {
    return settings
        .with(FileKeys.S3_ENDPOINT, URI.create(url()))
        .with(FileKeys.S3_BUCKET, BUCKET)
        .with(FileKeys.S3_PREFIX, UUID.randomUUID().toString())
        .with(FileKeys.S3_ACCESS_KEY, ACCESS_KEY)
        .with(FileKeys.S3_SECRET_KEY, SECRET_KEY);
  }

  /** The same as variables. Servers that are given one such map share their files. */
  public Map<String, String> variables() {
    return Map.of(
        "BRIDLE_S3_ENDPOINT", url(),
        "BRIDLE_S3_BUCKET", BUCKET,
        "BRIDLE_S3_PREFIX", UUID.randomUUID().toString(),
        "BRIDLE_S3_ACCESS_KEY", ACCESS_KEY,
        "BRIDLE_S3_SECRET_KEY", SECRET_KEY);
  }

  /** For looking behind Bridle's back. It is not to be closed. */
  public S3Client client() {
    return client;
  }

  private Process start() {
    List<String> command = new ArrayList<>();
    command.add(Files.isExecutable(INSTALLED) ? INSTALLED.toString() : "weed");
    command.addAll(List.of("-logtostderr", "server", "-s3", "-dir=" + folder));
    command.addAll(List.of("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-s3.port.iceberg=0"));
    command.addAll(List.of("-master.peers=none", "-master.telemetry=false"));
    command.addAll(List.of("-master.volumeSizeLimitMB=512", "-volume.max=32"));
    command.addAll(List.of("-volume.minFreeSpace=100MiB", "-s3.localSocket=" + folder + "/s3"));
    command.add("-filer.localSocket=" + folder + "/filer");
    int next = 0;
    for (String part : List.of("s3", "master", "volume", "filer")) {
      command.add("-" + part + ".port=" + ports.get(next++));
      command.add("-" + part + ".port.grpc=" + ports.get(next++));
    }
    var builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().clear();
    builder
        .environment()
        .putAll(Map.of("AWS_ACCESS_KEY_ID", ACCESS_KEY, "AWS_SECRET_ACCESS_KEY", SECRET_KEY));
    try {
      return builder.redirectErrorStream(true).redirectOutput(log().toFile()).start();
    } catch (IOException e) {
      throw new AssertionError("SeaweedFS is not installed. Run scripts/install-check-tools.", e);
    }
  }

  /** Its parts come up one after the other, and only a request tells when all have. */
  private void await(Runnable request) {
    long end = System.nanoTime() + TIME_TO_START.toNanos();
    while (true) {
      try {
        request.run();
        return;
      } catch (SdkException e) {
        assertThat(process.isAlive() && System.nanoTime() < end)
            .withFailMessage(() -> "SeaweedFS did not start: " + e + "\n" + logText())
            .isTrue();
      }
    }
  }

  private void end() {
    process.destroyForcibly().onExit().join();
    Scratch.delete(folder);
  }

  private Path log() {
    return folder.resolve("log");
  }

  private String logText() {
    try {
      return Files.readString(log());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Each is held until all are found, so that they differ. */
  private static List<Integer> freePorts(int count) {
    if (count == 0) {
      return new ArrayList<>();
    }
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      List<Integer> ports = freePorts(count - 1);
      ports.add(socket.getLocalPort());
      return ports;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
