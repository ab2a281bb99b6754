package dev.bridle.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.input.Operation.Reply;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.node.ObjectNode;

/** Wrong, missing, null and oversized arguments for every tool and route, with a page open. */
class BadArgumentsTest {
  private static final Pattern FAULT =
      Pattern.compile(
          "INTERNAL|fault of its own|-32603|\\b(java|jackson|bridle)\\.[a-z.]+\\.[A-Z]\\w+|\\.java:\\d");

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

  static List<String> firstDoors() {
    return Doors.NAMES.subList(0, 2);
  }

  @ParameterizedTest
  @MethodSource("firstDoors")
  void aSampleForEachOperation(String name) throws IOException {
    noneIsAFaultOfOurs(name, 5);
  }

  @Tag("full")
  @ParameterizedTest
  @FieldSource("dev.bridle.input.Doors#NAMES")
  void allOfThem(String name) throws IOException {
    assertThat(noneIsAFaultOfOurs(name, Integer.MAX_VALUE))
        .as("calls that got past every check, as one with a null may")
        .isPositive();
  }

  /** Gives the number of calls that succeeded. */
  private static int noneIsAFaultOfOurs(String name, int mostForEach) throws IOException {
    var random = new Random(1);
    Doors.Door door = doors.open(name);
    var generator = new BadArguments(doors.url());
    List<String> faults = new ArrayList<>();
    int served = 0;
    for (Operation operation : door.operations()) {
      ObjectNode good = generator.good(operation.takes(), door.prepare().get());
      List<ObjectNode> bad = generator.bad(operation.takes(), good);
      Collections.shuffle(bad, random);
      for (ObjectNode arguments : bad.subList(0, Math.min(bad.size(), mostForEach))) {
        Reply reply = operation.call().apply(arguments);
        if (reply.status() == 500 || FAULT.matcher(reply.body()).find()) {
          faults.add(
              "%s %s: %d %s%n"
                  .formatted(
                      operation.name(),
                      Texts.shorten(Json.text(arguments), 200),
                      reply.status(),
                      Texts.shorten(reply.body(), 300)));
        }
        if (reply.status() < 300
            && !reply.body().matches("(?s).*\"(isError\":true|error\":\\{).*")) {
          served++;
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(door.operations()).isNotEmpty();
    return served;
  }
}
