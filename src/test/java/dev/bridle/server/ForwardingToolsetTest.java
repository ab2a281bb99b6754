package dev.bridle.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ForwardingToolsetTest {
  /** The compiler does not miss a method that has a default. */
  @Test
  void passesOnAllButWhatIsMadeOfOtherMethods() {
    assertThat(
            Stream.of(ForwardingToolset.class.getMethods())
                .filter(method -> method.getDeclaringClass() == Toolset.class)
                .map(Method::getName))
        .containsExactlyInAnyOrder("call", "offer");
  }
}
