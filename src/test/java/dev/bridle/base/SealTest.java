package dev.bridle.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.config.EncryptionKeys;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class SealTest {
  private static final String KEY = "k".repeat(32);

  private final JsonNode value = Json.object().put("token", "open sesame");
  private final Seal seal = Seal.with(KEY);
  private final ObjectNode sealed = (ObjectNode) seal.seal(value, "mine");

  @Test
  void hidesAValueAndGivesItBack() {
    assertThat(Json.text(sealed)).doesNotContain("token", "sesame");
    assertThat(seal.seal(value, "mine").path("data")).isNotEqualTo(sealed.path("data"));
    assertThat(Seal.with(KEY).open(sealed, "mine")).isEqualTo(value);
    assertThat(seal.isStale(sealed)).isFalse();
  }

  @Test
  void takesWhatWasSavedWithoutAKey() {
    assertThat(seal.open(Seal.NONE.seal(value, "mine"), "mine")).isEqualTo(value);
    assertThat(seal.isStale(value)).isTrue();
    assertThat(Seal.NONE.isStale(value)).isFalse();
  }

  @Test
  void saysWhyItCannotOpenOne() {
    assertThatThrownBy(() -> Seal.NONE.open(sealed, "mine")).hasMessageContaining("no key is set");
    assertThatThrownBy(() -> Seal.with("x".repeat(32)).open(sealed, "mine"))
        .hasMessageContaining("another key");
    assertThatThrownBy(() -> seal.open(sealed, "yours")).hasMessageContaining("another workspace");
    for (String data : new String[] {"", "not base64!", "A".repeat(64)}) {
      assertThatThrownBy(() -> seal.open(sealed.deepCopy().put("data", data), "mine"))
          .hasMessageContaining("damaged");
    }
    assertThatThrownBy(() -> seal.open(sealed.deepCopy().put("$sealed", 2), "mine"))
        .hasMessageContaining("newer Bridle");
  }

  @Test
  void readsAKeyFileAsAnEditorSavesIt(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("key");
    Settings settings = Settings.defaults().with(EncryptionKeys.KEY_FILE, file);
    assertThatThrownBy(() -> EncryptionKeys.seal(settings)).isInstanceOf(InvalidSetting.class);

    Files.writeString(file, "short");
    assertThatThrownBy(() -> EncryptionKeys.seal(settings)).hasMessageContaining("holds no key");

    Files.writeString(file, "\uFEFF " + KEY + " \r\n");
    assertThat(EncryptionKeys.seal(settings).open(sealed, "mine")).isEqualTo(value);
    assertThatThrownBy(() -> EncryptionKeys.seal(settings.with(EncryptionKeys.KEY, KEY)))
        .hasMessageContaining("Both");
  }
}
