package dev.bridle.toolset.locked;

import com.sun.security.auth.module.UnixSystem;
import dev.bridle.base.Json;
import dev.bridle.cli.Run;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/**
 * Runs a command under bubblewrap, as restricted as the compose file has it. This machine's
 * programs, read-only, stand in for the image, and its loopback for the network.
 */
final class Container implements AutoCloseable {
  static final Path FILES = Path.of("deploy/locked");

  private static final List<String> CLASS_PATH =
      List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));

  private final List<String> words = new ArrayList<>();
  private final Run run;

  Container(Path scratch, List<String> command, Map<String, String> variables, boolean filtered)
      throws IOException {
    Path program = Files.createDirectories(scratch).resolve("seccomp.bpf");
    SeccompProgram.write(profile(), program);
    add("sh", "-c", "exec \"$@\" 3<\"$0\"", program.toString());
    add("bwrap", "--die-with-parent", "--unshare-pid", "--unshare-ipc");
    if (filtered) {
      add("--seccomp", "3");
    }
    furnish();
    setEnvironment(variables);
    dropPrivileges();
    words.addAll(command);
    this.run = Run.start(new ProcessBuilder(words), scratch);
  }

  Run run() {
    return run;
  }

  @Override
  public void close() {
    run.process().descendants().forEach(ProcessHandle::destroyForcibly);
    run.process().destroyForcibly().onExit().join();
  }

  static JsonNode compose() {
    return new YAMLMapper().readTree(FILES.resolve("compose.yaml"));
  }

  static JsonNode service() {
    return compose().at("/services/browser");
  }

  static JsonNode profile() throws IOException {
    return Json.parse(Files.readString(FILES.resolve("seccomp.json")));
  }

  /** The Dockerfile's, with the classes under test in place of its own. */
  static List<String> entryPoint() throws IOException {
    List<String> classes = new ArrayList<>();
    CLASS_PATH.forEach(_ -> classes.add("/classes/" + classes.size()));
    String line =
        Files.readString(FILES.resolve("Dockerfile")).replaceFirst("(?s).*\nENTRYPOINT ", "");
    return Json.parse(line)
        .valueStream()
        .map(JsonNode::asString)
        .map(word -> word.replace("/opt/bridle/bridle.jar", String.join(":", classes)))
        .toList();
  }

  private void furnish() throws IOException {
    add("--proc", "/proc", "--dev", "/dev", "--perms", "0755", "--dir", "/home");
    add("--perms", "1777", "--tmpfs", "/dev/shm");
    for (JsonNode entry : service().path("tmpfs")) {
      add("--perms", "1777", "--tmpfs", entry.asString().replaceFirst(":.*", ""));
    }
    for (String folder : List.of("/usr", "/bin", "/lib", "/lib64", "/etc")) {
      add("--ro-bind-try", folder, folder);
    }
    add("--perms", "0755", "--dir", "/opt", "--perms", "0755", "--dir", "/opt/java");
    add("--ro-bind", System.getProperty("java.home"), "/opt/java/openjdk");
    add("--perms", "0755", "--dir", "/classes");
    for (int i = 0; i < CLASS_PATH.size(); i++) {
      add("--ro-bind-try", Path.of(CLASS_PATH.get(i)).toAbsolutePath().toString(), "/classes/" + i);
    }
    add("--remount-ro", "/", "--chdir", "/home/pwuser");
  }

  private void setEnvironment(Map<String, String> variables) {
    add("--clearenv", "--setenv", "PATH", "/usr/bin:/bin", "--setenv", "HOME", "/home/pwuser");
    add("--setenv", "LC_ALL", "C.UTF-8", "--setenv", "BRIDLE_DATA_DIR", "/tmp/bridle");
    variables.forEach((variable, value) -> add("--setenv", variable, value));
  }

  /** Root becomes a real other user; anyone else can only appear as one. */
  private void dropPrivileges() {
    if (new UnixSystem().getUid() == 0) {
      add("setpriv", "--reuid=1000", "--regid=1000", "--clear-groups");
      add("--inh-caps=-all", "--bounding-set=-all,+sys_chroot");
    } else {
      add("--unshare-user", "--uid", "1000", "--gid", "1000");
    }
  }

  private void add(String... more) {
    words.addAll(List.of(more));
  }
}
