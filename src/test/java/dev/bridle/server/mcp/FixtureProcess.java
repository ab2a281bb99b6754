package dev.bridle.server.mcp;

import dev.bridle.base.Caller;
import dev.bridle.server.FixtureToolset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The fixture toolset as a stdio server in a process of its own. */
final class FixtureProcess {
  private FixtureProcess() {}

  static void main() {
    new StdioServer(new FixtureToolset(), Caller.local(Path.of("")), List.of())
        .serve(System.in, System.out);
  }

  static List<String> command(String... javaOptions) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"));
    command.addAll(List.of(javaOptions));
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add(FixtureProcess.class.getName());
    return command;
  }
}
