package dev.bridle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ProcessBuilder.Redirect;
import org.junit.jupiter.api.Test;

/** The README's example, run as a newcomer runs it. */
class ExampleTest {
  @Test
  void signsInOrdersAndReadsTheReceipt() throws Exception {
    Process example = new ProcessBuilder("examples/order").redirectError(Redirect.INHERIT).start();
    String output = new String(example.getInputStream().readAllBytes(), UTF_8);

    assertThat(example.waitFor()).as(output).isZero();
    assertThat(output)
        .contains("+ Ordered 2 x Teapot for 38 euros.")
        .endsWith("\nOrdered 2 x Teapot for 38 euros.\n");
  }
}
