package dev.bridle.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import dev.bridle.base.Json;
import dev.bridle.cli.Run;
import dev.bridle.toolset.locked.SeccompProgram;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Runs the image's own command under bubblewrap, as a compose file's service has it. This machine's
 * programs, read-only, stand in for the image's, and its loopback for the networks.
 */
final class Image implements AutoCloseable {
  private static final Pattern LISTENING = Pattern.compile("Listening on (\\S+)");

  private final List<String> words = new ArrayList<>();
  private final Run run;

  /** {@code data} is bubblewrap's options that make {@code /data}. */
  Image(Path scratch, Service service, Map<String, String> variables, String... data)
      throws Exception {
    Run.Result probe =
        Run.start(
                new ProcessBuilder(
                    "bwrap", "--unshare-pid", "--bind", "/", "/", "--proc", "/proc", "true"),
                scratch)
            .finish();
    assumeTrue(probe.status() == 0, "This machine runs no container at all: " + probe.err());
    Path folder = Files.createTempDirectory(scratch, "image");
    Path profile = service.seccomp().orElse(null);
    if (profile != null) {
      SeccompProgram.write(Json.parse(Files.readString(profile)), folder.resolve("seccomp"));
      add("sh", "-c", "exec \"$@\" 3<\"$0\"", folder.resolve("seccomp").toString());
    }
    add("bwrap", "--die-with-parent", "--unshare-pid", "--unshare-ipc", "--clearenv");
    if (profile != null) {
      add("--seccomp", "3");
    }
    add(data);
    furnish(folder);
    add("--setenv", "PATH", "/usr/bin:/bin", "--setenv", "HOST", "127.0.0.1");
    add("--setenv", "PORT", "0");
    variables.forEach((name, value) -> add("--setenv", name, value));
    dropPrivileges(service);
    add("/opt/bridle/bridle");
    run = Run.start(new ProcessBuilder(words), scratch);
  }

  /** Waits until it listens. */
  String url() throws Exception {
    Run.eventually("the server", () -> LISTENING.matcher(log()).find() || !run.process().isAlive());
    Matcher found = LISTENING.matcher(log());
    assertThat(found.find()).as(log()).isTrue();
    return found.group(1);
  }

  String log() {
    return run.err();
  }

  @Override
  public void close() {
    run.process().descendants().forEach(ProcessHandle::destroyForcibly);
    run.process().destroyForcibly().onExit().join();
  }

  private void furnish(Path folder) throws IOException {
    add("--proc", "/proc", "--dev", "/dev");
    add("--perms", "1777", "--tmpfs", "/dev/shm", "--perms", "1777", "--tmpfs", "/tmp");
    for (String system : List.of("/usr", "/bin", "/lib", "/lib64", "/etc")) {
      add("--ro-bind-try", system, system);
    }
    for (String made : List.of("/opt", "/opt/java", "/opt/bridle")) {
      add("--perms", "0755", "--dir", made);
    }
    add("--ro-bind", System.getProperty("java.home"), "/opt/java/openjdk");
    add("--ro-bind", Path.of("deploy/bridle").toAbsolutePath().toString(), "/opt/bridle/bridle");
    add("--ro-bind", jarOfTheClassPath(folder).toString(), "/opt/bridle/bridle.jar");
    add("--remount-ro", "/", "--chdir", "/tmp");
  }

  /** It holds nothing, and names the classes under test. */
  private Path jarOfTheClassPath(Path folder) throws IOException {
    List<String> names = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      Path path = Path.of(entry).toAbsolutePath();
      add("--ro-bind-try", path.toString(), "/opt/bridle/" + names.size());
      names.add(names.size() + (Files.isDirectory(path) ? "/" : ""));
    }
    var manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, String.join(" ", names));
    Path jar = folder.resolve("bridle.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }

  /** Root becomes the real other user; anyone else can only appear as that. */
  private void dropPrivileges(Service service) {
    String[] user = service.json().path("user").asString().split(":", 2);
    if (new UnixSystem().getUid() == 0) {
      add("setpriv", "--reuid=" + user[0], "--regid=" + user[1], "--clear-groups");
      add("--inh-caps=-all", "--bounding-set=-all" + service.addedCapabilities());
    } else {
      add("--unshare-user", "--uid", user[0], "--gid", user[1]);
    }
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }
}
