package dev.bridle.browser.attach;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import dev.bridle.base.Json;
import dev.bridle.browser.local.ChromiumFinder;
import dev.bridle.browser.local.ChromiumFlags;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A Chromium with a debugging port, a download folder and one tab, as a person would start it. */
final class UsersBrowser implements AutoCloseable {
  private final Path downloads;
  private final Process process;
  private final List<String> portAndPath;

  UsersBrowser(Path folder, String page) throws IOException {
    downloads = Files.createDirectory(folder.resolve("downloads"));
    var preferences = Json.object();
    preferences.putObject("download").put("default_directory", downloads.toString());
    Path profile = Files.createDirectories(folder.resolve("profile/Default"));
    Files.write(profile.resolve("Preferences"), Json.bytes(preferences));
    var builder = new ProcessBuilder(ChromiumFinder.find(true).orElseThrow().toString(), page);
    // A person's browser slows the tabs that are out of sight.
    ChromiumFlags.anywhere(false, false).stream()
        .filter(flag -> !flag.matches("--disable-.*(backgrounding|throttling).*"))
        .forEach(builder.command()::add);
    builder.command().add("--remote-debugging-port=0");
    builder.command().add("--user-data-dir=" + profile.getParent());
    if (new UnixSystem().getUid() == 0) {
      builder.command().add("--no-sandbox");
    }
    process = builder.redirectErrorStream(true).redirectOutput(Redirect.DISCARD).start();
    Path port = profile.resolveSibling("DevToolsActivePort");
    if (!Eventually.holds(() -> port.toFile().length() > 0)) {
      close();
    }
    portAndPath = Files.readAllLines(port);
  }

  String httpAddress() {
    return "http://127.0.0.1:" + portAndPath.get(0);
  }

  String socketAddress() {
    return "ws://127.0.0.1:" + portAndPath.get(0) + portAndPath.get(1);
  }

  Path downloads() {
    return downloads;
  }

  /** The address of each. */
  List<String> tabs() {
    return pages().map(tab -> tab.path("url").asString()).toList();
  }

  void closeTab(String url) {
    pages()
        .filter(tab -> tab.path("url").asString().equals(url))
        .forEach(tab -> get("/json/close/" + tab.path("id").asString()));
    Eventually.passes(() -> assertThat(tabs()).doesNotContain(url));
  }

  @Override
  public void close() {
    List<ProcessHandle> all =
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
    all.forEach(ProcessHandle::destroyForcibly);
    process.onExit().join();
  }

  private Stream<JsonNode> pages() {
    return Json.parse(get("/json/list"))
        .valueStream()
        .filter(target -> target.path("type").asString().equals("page"));
  }

  private String get(String path) {
    try (InputStream answer = URI.create(httpAddress() + path).toURL().openStream()) {
      return new String(answer.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
