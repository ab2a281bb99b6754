package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bridle.base.Caller;
import dev.bridle.base.Grant;
import dev.bridle.base.Json;
import dev.bridle.cli.Wiring;
import dev.bridle.config.InvalidSetting;
import dev.bridle.config.SecretKeys;
import dev.bridle.config.Settings;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.text.Concealed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SecretSourcesTest {
  private static final String SHOP = "https://shop.test";

  @TempDir private Path root;

  @Test
  void followsAKubernetesMountThroughARotation() throws IOException {
    write("a/shop/..v1/password", "first-value\n");
    write("a/shop/..v2/password", "second-value\n");
    Path shop = root.resolve("a/shop");
    Files.createSymbolicLink(shop.resolve("..data"), Path.of("..v1"));
    Files.createSymbolicLink(shop.resolve("password"), Path.of("..data/password"));
    try (Secrets secrets = open("")) {
      assertThat(secrets.list(Grant.ALL).getFirst().keys()).containsOnlyKeys("password");
      assertThat(text(secrets, "shop.password", SHOP)).isEqualTo("first-value");

      Path next = Files.createSymbolicLink(shop.resolve("..next"), Path.of("..v2"));
      Files.move(next, shop.resolve("..data"), StandardCopyOption.ATOMIC_MOVE);

      assertThat(text(secrets, "shop.password", SHOP)).isEqualTo("second-value");
      assertThat(Concealed.mask("first-value, second-value")).isEqualTo("•••, •••");
    }
  }

  @Test
  void theFirstDirectoryWinsWholeAndOnlyKeysAreKeys() throws IOException {
    write("a/shop.eu/tls.key", "from-a");
    write("a/shop.eu/_note", "no key");
    write("a/.hidden/key", "no secret");
    write("b/shop.eu/tls.key", "from-b");
    write("b/shop.eu/extra", "from-b");
    try (Secrets secrets = open("")) {
      assertThat(text(secrets, "shop.eu.tls.key", "null")).isEqualTo("from-a");
      for (String name :
          new String[] {"shop.eu.extra", "shop.eu._note", ".hidden.key", "../b/shop.eu.extra"}) {
        assertThatThrownBy(() -> text(secrets, name, SHOP)).hasMessageContaining("no such secret");
      }
      assertThatThrownBy(
              () -> secrets.key("shop.eu.tls.key", Grant.ALL.withSecrets(List.of("mail"))))
          .hasMessageNotContaining("shop");
    }
  }

  @Test
  void readsFilesAsPeopleSaveThem() throws IOException {
    write("a/shop/bom", "\uFEFF  pässword \r\n");
    write("a/shop/_Allowed_URLs", "\uFEFF\r\n HTTPS://Shop.Test:443/ \r\n\r\n");
    Files.write(root.resolve("a/shop/wide"), "\uFEFFpässword\r\n".getBytes(UTF_16LE));
    Files.write(root.resolve("a/shop/latin"), "pässword".getBytes(ISO_8859_1));
    try (Secrets secrets = open("")) {
      assertThat(text(secrets, "shop.bom", SHOP)).isEqualTo("pässword");
      assertThat(text(secrets, "shop.wide", SHOP)).isEqualTo("pässword");
      assertThatThrownBy(() -> text(secrets, "shop.latin", SHOP)).hasMessageContaining("UTF-8");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http://shop.test",
        "https://shop.test:8443",
        "https://a.shop.test",
        "https://shop.test.evil.test",
        "null"
      })
  void anOriginMustMatchExactly(String origin) throws IOException {
    write("a/shop/password", "hunter2");
    write("a/shop/_allowed_urls", SHOP);
    try (Secrets secrets = open("")) {
      assertThatThrownBy(() -> text(secrets, "shop.password", origin))
          .hasMessageContaining("only at " + SHOP);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "_allowed_urls, '', nowhere",
    "_allowed_urls, https://shop.test|shop.test, disabled",
    "_allowed_urls, https://shop.test/login, disabled",
    "_allowed_urls, https://*.shop.test, disabled",
    "_allowed_urls.txt, https://shop.test, not named _allowed_urls"
  })
  void anEmptyOrFaultyListAllowsNothing(String file, String lines, String cause)
      throws IOException {
    write("a/shop/password", "hunter2");
    write("a/shop/" + file, lines.replace('|', '\n'));
    try (Secrets secrets = open("")) {
      assertThatThrownBy(() -> text(secrets, "shop.password", SHOP)).hasMessageContaining(cause);
    }
  }

  @Test
  void anEntryOverlaysADirectoryAndTheCatalogueHoldsNoValue() throws IOException {
    write("a/shop/user", "ada-lovelace");
    write("a/shop/password", "old-value");
    write("a/shop/_description", "The shop, as ada-lovelace");
    write("a/shop/_allowed_urls", "wrong");
    write("kept.txt", "file-value\n");
    String entries =
        """
        shop:
          allowed_urls: [https://shop.test]
          keys:
            password: {value: password}
            pin: {env: PIN}
            token: {file: kept.txt}
            totp: {value: not a key!}
        """;
    try (Secrets secrets = open(entries)) {
      assertThat(text(secrets, "shop.user", SHOP)).isEqualTo("ada-lovelace");
      assertThat(text(secrets, "shop.password", SHOP)).isEqualTo("password");
      assertThat(text(secrets, "shop.pin", SHOP)).isEqualTo("0123");
      assertThat(text(secrets, "shop.token", SHOP)).isEqualTo("file-value");
      assertThatThrownBy(() -> text(secrets, "shop.totp", SHOP)).hasMessageContaining("base32");
    }
    try (var toolset = Wiring.toolset(settings(entries))) {
      ToolResult listed = toolset.call(new ToolCall("secrets", Json.object(), Caller.local(root)));
      assertThat(listed.text()).contains("shop.password", SHOP, "no value: pin, totp");
      assertThat(listed.fields().path("secrets").path(0))
          .isEqualTo(
              Json.parse(
                  """
                  {"name": "shop", "keys": ["password", "pin", "token", "totp", "user"],
                   "description": "The shop, as •••", "allowed_urls": ["https://shop.test"], "restricted": true,
                   "origins": [{"source": "directory", "location": "%s/a/shop"},
                               {"source": "config", "location": "%<s/config.yaml"}],
                   "key_sources": {"password": "value", "pin": "env", "token": "file", "totp": "value", "user": "directory"},
                   "keys_unresolved": ["pin", "totp"], "inline_keys": ["password", "totp"]}
                  """
                      .formatted(root)));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "shop: {allowed_urls: [shop.test]}               | bare origins",
        "shop: {allowed_url: hunter2}                    | only description",
        "shop: {keys: {a: hunter2}}                      | one of file, env and value",
        "shop: {keys: {a: {value: hunter2, env: B}}}     | exactly one",
        "shop: {keys: {_a: {value: hunter2}}}            | underscore",
        "shop: {keys: {a: {env: A}, a: {value: hunter2}}} | twice"
      })
  void aFaultyEntryStopsTheStartAndIsNotQuoted(String entries, String advice) {
    assertThatThrownBy(() -> settings(entries))
        .isInstanceOf(InvalidSetting.class)
        .hasMessageContainingAll("line 3", advice)
        .hasMessageNotContaining("hunter2");
  }

  private Secrets open(String entries) throws IOException {
    Settings settings = settings(entries);
    return Secrets.concealed(
        settings.get(SecretKeys.DIRS),
        settings.find(SecretKeys.ENTRIES).orElse("{}"),
        Map.of("PIN", "0123\n"));
  }

  private Settings settings(String entries) throws IOException {
    write("config.yaml", "secrets:\n  entries:\n" + entries.indent(4));
    return Settings.load(
        List.of(),
        Map.of(
            "BRIDLE_CONFIG_FILE", root.resolve("config.yaml").toString(),
            "BRIDLE_DATA_DIR", root.resolve("data").toString(),
            "BRIDLE_SECRETS_DIRS", root.resolve("a") + ":" + root.resolve("b")));
  }

  private static String text(Secrets secrets, String reference, String origin) {
    return secrets.textFor(secrets.key(reference, Grant.ALL), origin);
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(root.resolve(path).getParent());
    Files.writeString(root.resolve(path), text);
  }
}
