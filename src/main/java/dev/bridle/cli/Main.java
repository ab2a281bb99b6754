package dev.bridle.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.util.List;

/** The {@code bridle} command. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    OutputStream out = new FileOutputStream(FileDescriptor.out);
    // Standard output is for results and protocol: no stray print may reach it.
    System.setOut(System.err);
    Terminal terminal = new Terminal(System.in, out, System.err, System.getenv());
    System.exit(new Dispatcher(terminal).run(List.of(arguments)));
  }
}
