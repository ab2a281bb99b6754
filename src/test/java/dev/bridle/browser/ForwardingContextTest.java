package dev.bridle.browser;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ForwardingContextTest {
  /** A default method that it missed would compile, and never reach the driver. */
  @Test
  void forwardsEveryMethodOfThePort() {
    assertThat(ForwardingContext.class.getMethods())
        .noneMatch(method -> method.getDeclaringClass().equals(BrowserContext.class));
  }
}
