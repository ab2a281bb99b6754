package dev.bridle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.PrivateFiles;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.Type;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Starts a server that outlives the command. When commands race, each starts one: all but the first
 * to claim the directory end at once, and every command uses the survivor.
 */
public final class BackgroundServer {
  /** The variable by which a server knows that it was started here. */
  public static final String MARKER = "_BRIDLE_BACKGROUND";

  private static final long MAX_LOG_BYTES = 1 << 20;

  /** Long enough for the launcher to prepare its class archives after a browser's installation. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  /** Leaves the terminal's session or, where there is no setsid, ignores the terminal's signals. */
  private static final String DETACH =
      "command -v setsid >/dev/null && exec setsid \"$@\"; trap '' HUP INT; exec \"$@\"";

  private BackgroundServer() {}

  public static Connection start(Settings settings, Map<String, String> environment)
      throws IOException {
    Path directory = settings.get(Keys.DATA_DIR);
    DataDirectory.prepare(directory);
    Path log = log(directory);
    long logStart = prepareLog(log);
    ProcessBuilder builder =
        new ProcessBuilder(command())
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(Redirect.appendTo(log.toFile()));
    passSettings(settings, environment, builder.environment());
    Process process = builder.start();
    process.getOutputStream().close();

    Deadline deadline = Deadline.in(PATIENCE);
    while (true) {
      boolean lastChance = !process.isAlive() || deadline.isOver();
      Optional<Connection> connection = Connection.open(directory);
      if (connection.isPresent()) {
        return connection.get();
      }
      if (lastChance) {
        process.destroy();
        throw new Failure(
            ErrorCode.BROWSER_LOST,
            "The server did not start. " + log + " says:\n" + readFrom(log, logStart),
            "");
      }
      deadline.pause(Duration.ofMillis(20));
    }
  }

  static Path log(Path directory) {
    return directory.resolve("server.log");
  }

  private static List<String> command() {
    List<String> command = new ArrayList<>();
    if (File.separatorChar == '/') {
      command.addAll(List.of("/bin/sh", "-c", DETACH, "bridle"));
    }
    command.addAll(
        Checkout.file("bridle")
            .map(launcher -> List.of(launcher.toString()))
            .orElseGet(BackgroundServer::thisJava));
    command.add("serve");
    return command;
  }

  private static List<String> thisJava() {
    String classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(Collectors.joining(File.pathSeparator));
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return List.of(java, "-cp", classPath, "dev.bridle.cli.Main");
  }

  /** As variables, because any user can read a process's flags, and one may be the token. */
  private static void passSettings(
      Settings settings, Map<String, String> own, Map<String, String> child) {
    child.putAll(own);
    child.put(MARKER, "true");
    for (Setting<?> setting : Keys.all()) {
      setting.variables().forEach(child::remove);
      // The server reads for itself what only the config file can hold.
      if (!setting.is(Type.Kind.FILE_ONLY)
          && (settings.source(setting).isPresent() || setting.equals(Keys.DATA_DIR))) {
        settings.text(setting).ifPresent(text -> child.put(setting.variables().getFirst(), text));
      }
    }
  }

  /** Makes the log, setting a long one aside, and gives its length. */
  private static long prepareLog(Path log) throws IOException {
    if (log.toFile().length() > MAX_LOG_BYTES) {
      Files.move(log, log.resolveSibling("server.log.old"), REPLACE_EXISTING);
    }
    try (var file = Files.newByteChannel(log, Set.of(CREATE, APPEND), PrivateFiles.ownerOnly())) {
      return file.size();
    }
  }

  private static String readFrom(Path log, long start) throws IOException {
    try (InputStream in = Files.newInputStream(log)) {
      in.skipNBytes(start);
      return new String(in.readNBytes(4000), UTF_8);
    }
  }
}
