package dev.bridle.cli;

import dev.bridle.config.Keys;
import dev.bridle.testing.TestDriver;
import java.nio.file.Path;
import java.util.List;

/** Bridle in a process of its own, from the classes under test. */
public final class RealServer {
  private RealServer() {}

  public static ProcessBuilder command(TestDriver driver, Path data, String... arguments) {
    var builder =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "--enable-native-access=ALL-UNNAMED",
            "-cp",
            System.getProperty("java.class.path"),
            Main.class.getName(),
            "--data-dir",
            data.toString(),
            "--browser-path",
            driver.settings(data).get(Keys.BROWSER_PATH).toString());
    builder.command().addAll(List.of(arguments));
    return builder;
  }
}
