package dev.bridle.launcher;

import dev.bridle.cli.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A copy of the real scripts on a pretend machine: its PATH has the basic utilities and whatever
 * fakes a test adds, and its usual JDK folders are under {@link #machine}.
 */
final class Sandbox {
  private static final String UTILITIES =
      "cat cksum cp curl dirname env find grep gzip ln mkdir mktemp mv ps readlink rm sed sh"
          + " sha256sum sha512sum shasum sleep sort tar touch tr";

  /** Says where it lives and what it was given, and makes a class archive if asked to. */
  private static final String JAVA =
      """
      for word; do
        case $word in -XX:AOTCacheOutput=*) echo archive >"${word#*=}"; exit ${TRAINING:-0} ;; esac
      done
      echo "process $$"; printf '%s\\n' "$0" "$@"; cat
      """;

  private static final String MAVEN =
      """
      case $* in *--version*) echo 'Apache Maven 3.9.9'; exit ;; esac
      echo mvn >>"$CALLS"; echo 'noise on standard output'; cat >/dev/null; sleep "${SLOW:-0}"
      ! grep -rq broken src/main || exit 1
      for word; do
        case $word in -Doutput.directory=*) cat src/main/* >"${word#*=}/bridle.jar" ;; esac
      done
      """;

  final Path machine;
  final Path checkout;
  final Map<String, String> environment = new HashMap<>();

  Sandbox(Path folder) throws IOException {
    machine = folder.toRealPath();
    checkout = machine.resolve("my projects/bridle");
    copyScripts();
    write(checkout.resolve("pom.xml"), "pom");
    write(checkout.resolve("src/main/Code.java"), "first");
    write(machine.resolve("calls"), "");
    Path bin = Files.createDirectory(machine.resolve("bin"));
    for (String name : UTILITIES.split(" ", -1)) {
      Path real = Path.of(Files.exists(Path.of("/bin", name)) ? "/bin" : "/usr/bin", name);
      script(bin.resolve(name), "exec " + real + " \"$@\"");
    }
    fake("mvn", MAVEN);
    fake("id", "echo \"${USER_ID:-0}\"");
    fake("uname", "case $1 in -s) echo Linux ;; -m) echo x86_64 ;; esac");
    environment.put("PATH", bin.toString());
    environment.put("HOME", machine.toString());
    environment.put("CALLS", machine.resolve("calls").toString());
  }

  Path jdk(String place, String version) throws IOException {
    Path home = machine.resolve(place);
    write(home.resolve("release"), "IMPLEMENTOR=\"Test\"\nJAVA_VERSION=\"" + version + "\"\n");
    script(home.resolve("bin/java"), JAVA);
    script(home.resolve("bin/javac"), "");
    return home;
  }

  void fake(String name, String body) throws IOException {
    script(machine.resolve("bin").resolve(name), body);
  }

  /** What the fakes were asked to do, in order. */
  List<String> calls() throws IOException {
    return Files.readAllLines(machine.resolve("calls"));
  }

  Run.Result run(String script, String... arguments) throws Exception {
    return start(checkout.resolve(script), arguments).finish();
  }

  Run start(Path program, String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(program.toString()).directory(machine.toFile());
    builder.command().addAll(List.of(arguments));
    builder.environment().clear();
    builder.environment().putAll(environment);
    return Run.start(builder, machine);
  }

  static void script(Path file, String body) throws IOException {
    write(file, "#!/bin/sh\n" + body + "\n");
    file.toFile().setExecutable(true);
  }

  static void write(Path file, String text) throws IOException {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private void copyScripts() throws IOException {
    try (Stream<Path> scripts = Files.walk(Path.of("scripts"))) {
      Stream<Path> atRoot = Stream.of(Path.of("bridle"), Path.of("mvnw"));
      for (Path file : Stream.concat(atRoot, scripts.filter(Files::isRegularFile)).toList()) {
        String text = Files.readString(file);
        if (file.endsWith("jdk.sh")) {
          text = text.replaceAll(" /(usr|opt|Library|home)/", " \"\\$HOME\"/$1/");
        }
        write(checkout.resolve(file), text);
        checkout.resolve(file).toFile().setExecutable(Files.isExecutable(file));
      }
    }
  }
}
