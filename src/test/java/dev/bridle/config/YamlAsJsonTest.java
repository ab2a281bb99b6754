package dev.bridle.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlAsJsonTest {
  private static final String JSON = "{\"a:b\":{\"list\":[\"--x=1\",2,\"3\"]},\"on\":true}";

  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {JSON, "'" + JSON + "'", "\n    a:b:\n      list: [--x=1, 2, '3']\n    on: True"})
  void capabilitiesMayBeYamlOrJson(String written) throws IOException {
    assertThat(read(written)).isEqualTo(JSON);
  }

  @Test
  void anAliasCannotMakeThemEndless() {
    assertThatThrownBy(() -> read("&loop {again: *loop}"))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContainingAll("endless", "line 2");
    assertThatThrownBy(() -> read("{a: &a [" + "1,".repeat(200) + "], b: *a, c: *a}"))
        .hasMessageContainingAll("grid.capabilities", "line 2", "more than 500");
  }

  private String read(String value) throws IOException {
    Path file = Files.writeString(folder.resolve("c.yaml"), "grid:\n  capabilities: " + value);
    return Settings.load(List.of(), Map.of("BRIDLE_CONFIG_FILE", file.toString()))
        .get(GridKeys.CAPABILITIES);
  }
}
