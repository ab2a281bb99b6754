package dev.bridle.contract;

import dev.bridle.config.SecretKeys;
import dev.bridle.origin.Origin;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Contract;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;

/** A server, one for all of a class's tests, whose secret "shop" is bound to the site's home. */
abstract class SecretContract extends Contract {
  /**
   * "Zq9" and "Xw7" stand for it in assertions: no encoder changes them, and nothing else has them.
   */
  static final String PASSWORD = "Zq9 \"<*&>/é+Xw7";

  @TempDir static Path directory;
  static Agent keeper;

  @BeforeEach
  final void openServer() {
    if (keeper == null) {
      store("shop/password", PASSWORD + "\n");
      store("shop/totp", "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ");
      store("shop/_allowed_urls", Origin.of(site.url("")).orElseThrow().toString());
      keeper = driver.agent(settings -> settings.with(SecretKeys.DIRS, List.of(directory)));
    }
  }

  @AfterParameterizedClassInvocation(injectArguments = false)
  static void closeServer() {
    Agent closing = keeper;
    keeper = null;
    if (closing != null) {
      closing.close();
    }
  }

  final String visit(String body) {
    site.page("index", body);
    return keeper.call("navigate", "url", site.url("index"));
  }

  static String fillSecret(String target) {
    return keeper.call("fill", "target", target, "secret", "shop.password");
  }

  static void store(String key, String value) {
    try {
      Files.createDirectories(directory.resolve(key).getParent());
      Files.writeString(directory.resolve(key), value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
