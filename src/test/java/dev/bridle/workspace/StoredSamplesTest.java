package dev.bridle.workspace;

import static dev.bridle.workspace.StoredSamples.PROFILES;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.cli.Offers;
import dev.bridle.config.Settings;
import dev.bridle.testing.Served;
import dev.bridle.testing.TestRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Every version of every format has a sample, and today's server can use each sample. */
class StoredSamplesTest {
  private static final Pattern DECLARED =
      Pattern.compile("new Format\\(\\s*([^,]+),\\s*([^)]+)\\)");
  private static final Pattern IN_REDIS =
      Pattern.compile("(?m)^\\w+\tbridle:(?:record|log):([a-z-]+):.*?\tversion\t(\\d+)");

  private static final Pattern MACHINE = Pattern.compile("/(tmp|home|work|root|usr|Users)/");

  static Stream<Arguments> samples() throws IOException {
    try (Stream<Path> samples = Files.list(StoredSamples.ALL)) {
      return samples.toList().stream()
          .flatMap(it -> Stream.of(Arguments.of(it, "sqlite"), Arguments.of(it, "redis")));
    }
  }

  @ParameterizedTest
  @MethodSource("samples")
  void aServerGoesOnFromIt(Path sample, String store, @TempDir Path data) throws IOException {
    JsonNode names = Json.parse(Files.readString(sample.resolve("names.json"))).path(store);
    Settings settings = StoredSamples.local(data);
    if (store.equals("redis")) {
      settings = TestRedis.shared().loaded(settings, Files.readString(sample.resolve("redis.tsv")));
    } else {
      StoredSamples.copyFiles(sample.resolve("data"), data, "");
    }
    try (var server = new Served(Offers.of(settings, "local"))) {
      var client = new StoredSamples.Client(server, names.path("token").asString());
      assertThat(new StoredSamples.Client(server, "wrong").send("GET", "/v1", ""))
          .startsWith("401");
      assertThat(client.send("POST", "/v1/journal", "{}")).contains("navigate", "screenshot");
      assertThat(client.send("GET", "/browser", "")).contains("640");
      // The site of the sample is gone, so its page must not be opened again.
      client.ok("POST", "/v1/navigate", "{'url':'about:blank'}");
      assertThat(client.send("POST", "/v1/logins", "{}")).contains("1 cookie, 1 storage item");
      assertThat(client.send("POST", "/v1/logins", "{'action':'saved'}")).contains("1 cookie");
      assertThat(client.send("POST", "/v1/capture", "{'action':'status'}")).contains("is on");
      assertThat(client.send("GET", PROFILES + "/browsers/" + names.path("profile").asString(), ""))
          .contains("\"Shop\"");
      String session = PROFILES + "/sessions/" + names.path("session").asString();
      assertThat(client.send("GET", session, "")).contains("\"closed\"");
      assertThat(client.send("GET", session + "/events", "")).contains("goto");
      assertThat(client.send("GET", PROFILES + "/sessions", ""))
          .contains(names.path("session").asString());
      if (store.equals("sqlite")) {
        assertThat(client.send("POST", "/v1/flow", "{'action':'show','name':'order'}"))
            .contains("missing()");
        String link = "{'action':'link','file':'workspace://files/screenshots/button.png'}";
        assertThat(client.send("POST", "/v1/files", link)).startsWith("200").contains("sig=");
      }
    }
  }

  @Test
  void everyVersionOfEveryFormatHasASampleAndARowInTheManual() throws IOException {
    Set<String> sampled = new TreeSet<>();
    for (Path file : filesIn(StoredSamples.ALL)) {
      String text = Files.readString(file, ISO_8859_1);
      assertThat(MACHINE.matcher(text).find()).as("a path of a machine in %s", file).isFalse();
      IN_REDIS.matcher(text).results().forEach(it -> sampled.add(it.group(1) + " " + it.group(2)));
      if (text.matches("\\{\"version\":\\d+,\"session\".*\"taken\".*")) {
        sampled.add("awaited-recording " + Json.parse(text).path("version"));
      }
    }
    List<MatchResult> declared = new ArrayList<>();
    for (Path source : filesIn(Path.of("src/main/java"))) {
      DECLARED.matcher(Files.readString(source)).results().forEach(declared::add);
    }
    assertThat(declared).isNotEmpty();
    List<String> manual = Files.readAllLines(Path.of("docs/stores.md"));
    for (MatchResult format : declared) {
      String kind = format.group(1).replace("\"", "");
      assertThat(manual)
          .as("the table of docs/stores.md, for " + format.group())
          .anyMatch(
              row -> row.matches("\\|[^|]*`" + kind + "`[^|]*\\| " + format.group(2) + " .*"));
      for (int version = 1; version <= Integer.parseInt(format.group(2)); version++) {
        assertThat(sampled).as("Run StoredSamples for a new one").contains(kind + " " + version);
      }
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
