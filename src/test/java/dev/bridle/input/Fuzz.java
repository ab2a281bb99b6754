package dev.bridle.input;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Jazzer's target, for {@code scripts/fuzz}. */
public final class Fuzz {
  private static Parser parser;

  private Fuzz() {}

  /** Gives each parser a folder in the one named, with its samples in it. */
  public static void main(String[] arguments) throws IOException {
    for (Parser each : Parsers.ALL) {
      Path folder = Files.createDirectories(Path.of(arguments[0], each.name()));
      for (String sample : each.samples()) {
        Files.writeString(folder.resolve("sample-" + each.samples().indexOf(sample)), sample);
      }
    }
  }

  public static void fuzzerInitialize(String[] arguments) {
    parser = Parsers.named(arguments[0]);
  }

  public static void fuzzerTestOneInput(byte[] input) {
    parser.check(input);
  }
}
