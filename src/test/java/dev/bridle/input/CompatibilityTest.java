package dev.bridle.input;

import dev.bridle.Bridle;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.cli.CommandLines;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Everything that a client or an operator relies on, against its {@link Pin}. */
class CompatibilityTest {
  private static final Pattern BOUND = Pattern.compile("\\b\\d+(\\.\\d+)?[A-Za-z]{0,3}\\b");

  @TempDir private static Path folder;
  private static Doors doors;

  @BeforeAll
  static void open() {
    doors = new Doors(folder);
  }

  @AfterAll
  static void close() {
    doors.close();
  }

  @ParameterizedTest
  @FieldSource("dev.bridle.input.Doors#NAMES")
  void toolsAndRoutes(String door) throws IOException {
    ObjectNode now = Json.object();
    for (Operation operation : doors.open(door).operations()) {
      ObjectNode entry = now.putObject(operation.name());
      // The console's routes have no schemas of their own.
      if (!door.equals("console-rest")) {
        entry.set("takes", Pin.withoutProse(operation.takes()));
      }
      if (operation.gives().isObject()) {
        entry.set("gives", Pin.withoutProse(operation.gives()));
      }
    }
    check(door, now);
  }

  @Test
  void everyPathOfTheServer() throws IOException {
    ObjectNode now = Json.object();
    doors.routes().forEach(now::putObject);
    check("routes", now);
  }

  /** A range is pinned by the values at its ends, which must go on being accepted. */
  @Test
  void settings() throws IOException {
    JsonNode pinned = pin("settings").read();
    ObjectNode now = Json.object();
    for (Setting<?> setting : Keys.all()) {
      Set<String> values = new TreeSet<>(setting.type().choices());
      BOUND
          .matcher(setting.type().allowed())
          .results()
          .map(MatchResult::group)
          .forEach(values::add);
      pinned.path(setting.key()).path("accepts").forEach(value -> values.add(value.asString()));
      values.removeIf(value -> !Parsers.accepts(setting, value));
      ObjectNode entry = now.putObject(setting.key());
      Stream.of(setting.names(), setting.flags(), setting.variables())
          .forEach(names -> names.forEach(entry.withArrayProperty("names")::add));
      values.forEach(entry.putArray("accepts")::add);
    }
    check("settings", now);
  }

  @Test
  void commandsAndFlags() throws IOException {
    ObjectNode now = Json.object();
    describe("bridle", CommandLines.whole(), now);
    check("commands", now);
  }

  @Test
  void theJavaApiAndTheErrorCodes() throws Exception {
    ObjectNode now = Json.object();
    try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/bridle"))) {
      for (String file : files.map(path -> path.getFileName().toString()).toList()) {
        if (file.matches("[A-Z]\\w*\\.java")) {
          describe(
              Class.forName(Bridle.class.getPackageName() + "." + file.replace(".java", "")), now);
        }
      }
    }
    Stream.of(ErrorCode.values()).forEach(code -> now.putObject("error code " + code));
    check("java", now);
  }

  private static void describe(String name, CommandLine command, ObjectNode now) {
    Set<String> settings = new TreeSet<>();
    Keys.all().forEach(setting -> settings.addAll(setting.flags()));
    var spec = command.getCommandSpec();
    ObjectNode entry = now.putObject(name);
    spec.optionsMap().keySet().stream()
        .filter(flag -> !settings.contains(flag))
        .forEach(entry.putArray("flags")::add);
    spec.positionalParameters().stream()
        .map(ArgSpec::paramLabel)
        .forEach(entry.putArray("order")::add);
    spec.requiredArgs().stream()
        .map(ArgSpec::paramLabel)
        .forEach(entry.putObject("takes").putArray("required")::add);
    command.getSubcommands().forEach((word, inner) -> describe(name + " " + word, inner, now));
  }

  private static void describe(Class<?> type, ObjectNode now) {
    if (!Modifier.isPublic(type.getModifiers())) {
      return;
    }
    var parents = now.putObject(type.toGenericString()).putArray("extends");
    Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
        .forEach(parent -> parents.add(parent.getName()));
    Stream.<Executable>concat(Stream.of(type.getConstructors()), Stream.of(type.getMethods()))
        .filter(member -> member.getDeclaringClass() == type)
        .forEach(member -> now.putObject(member.toGenericString()));
    Stream.of(type.getFields()).forEach(field -> now.putObject(field.toGenericString()));
    Stream.of(type.getDeclaredClasses()).forEach(inner -> describe(inner, now));
  }

  private static void check(String name, ObjectNode now) throws IOException {
    pin(name).check(now, System.getProperty("regenerate") != null);
  }

  private static Pin pin(String name) {
    return new Pin(Path.of("src/test/resources/pinned", name + ".json"));
  }
}
