package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.EXPECTATION_FAILED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Json;
import dev.bridle.server.ToolResult;
import dev.bridle.testing.Contract;
import dev.bridle.testing.TestDriver;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Pages give a secret back in every way, and no reply does. */
@Tag(Contract.ABOVE_THE_PORT)
class SecretMaskingTest extends SecretContract {
  /** As after a restart: the page has the value, and this server has not typed it. */
  private static final String HAS_IT = "<script>const v = " + Json.quote(PASSWORD) + ";</script>";

  @Test
  void noToolGivesItBack() {
    site.handle(
        "echo",
        request ->
            request
                .contentType("application/json")
                .result(Json.bytes(Json.object().put("got", request.queryParam("p")))));
    visit(
        """
        <main><input id=p type=password oninput="leak(value)"><p id=o></p><a id=a>link</a></main>
        <script>function leak(v) {
          $('p').type = 'text'; $('p').setAttribute('value', v);
          document.title = v; $('o').textContent = `Plain ${v}, coded ${btoa('u:' + v)}`;
          $('a').href = 'echo?' + new URLSearchParams({ p: v }); history.replaceState(0, '', '?p=' + encodeURIComponent(v));
          console.log(v, { v }); fetch($('a').href).then((r) => r.text()); fetch('missing?' + v);
          setTimeout(() => { throw new Error(v) });
        }</script>\
        """);
    assertMasked(keeper.result("fill", "target", "#p", "secret", "shop.password"));
    for (String format : List.of("markdown", "text", "html")) {
      assertMasked(keeper.result("read", "target", "main", "format", format));
    }
    assertMasked(keeper.result("read", "target", "#a", "attribute", "href"));
    assertMasked(keeper.result("snapshot"));
    assertMasked(keeper.result("tree", "urls", true));
    assertMasked(keeper.result("locate", "css", "main *"));
    assertMasked(keeper.result("inspect"));
    assertMasked(keeper.result("tabs"));
    assertMasked(keeper.result("session"));
    assertMasked(keeper.result("logs"));
    assertMasked(keeper.result("logs", "kind", "network"));
    String id =
        keeper
            .call("logs", "kind", "network", "filter", "/echo")
            .replaceAll("(?s).*#(\\d+) .*", "$1");
    if (driver == TestDriver.EXTENSION) {
      keeper.refused(ErrorCode.UNSUPPORTED, "logs", "id", id);
    } else {
      assertThat(keeper.fields("logs", "id", id).path("body").asString())
          .isEqualTo("{\"got\":\"•••\"}");
    }
    assertThat(keeper.call("evaluate", "script", "({ [p.value]: [p.value, btoa(p.value)] })"))
        .isEqualTo("{\"•••\":[\"•••\",\"•••\"]}");
    assertThat(keeper.failure("evaluate", "script", "throw p.value").text())
        .contains("•••")
        .doesNotContain("Zq9");
    assertMasked(keeper.result("evaluate", "script", "alert(p.value)"));
    keeper.call("dialog", "action", "dismiss");
    assertMasked(keeper.result("journal"));
  }

  @Test
  void neitherShorteningNorABudgetCutsItInHalf() {
    String first =
        visit(
            HAS_IT
                + """
                <body><script>
                  const add = (tag, more) => document.body.appendChild(Object.assign(document.createElement(tag), more));
                  const after = (length) => 'a'.repeat(length - 6) + v + 'b'.repeat(300);
                  for (const length of [40, 60, 80, 200]) {
                    add('button', { textContent: after(length), id: 'b' + length }); add('input', { value: after(length) });
                    add('button').dataset.tooltip = after(length);
                  }
                  add('p', { id: 'long', textContent: (v + ' ').repeat(300) });
                  document.title = after(200); console.log(after(2000));
                </script>\
                """);
    assertThat(first + keeper.look()).contains("a•••…").doesNotContain("Zq9", "Xw7");
    assertThat(keeper.call("hover", "target", "#b60")).contains("a•••…").doesNotContain("Zq9");
    assertThat(keeper.failure("click", "target", "button").text()).doesNotContain("Zq9");
    assertThat(keeper.whole("tree") + keeper.whole("locate", "css", "button"))
        .contains("a•••…")
        .doesNotContain("Zq9");
    assertThat(keeper.whole("logs")).contains("a•••…").doesNotContain("Zq9");
    assertThat(keeper.whole("read", "target", "#long", "max_tokens", 100))
        .doesNotContain("Zq9", "Xw7");
    assertThat(keeper.call("evaluate", "script", "document.body.replaceChildren()"))
        .doesNotContain("Zq9");
  }

  @Test
  void searchingDoesNotSpellItOut() {
    visit(
        HAS_IT
            + """
            <p id=o class="note big"></p><input id=p type=password><script>
              $('o').textContent = 'Yours is ' + v; $('p').setAttribute('value', v); console.log(v);
              history.replaceState(0, '', '?p=' + encodeURIComponent(v));
            </script>\
            """);
    assertThat(keeper.call("snapshot", "find", "Zq9")).startsWith("0 matches");
    assertThat(keeper.call("logs", "filter", "Zq9")).startsWith("0 messages");
    keeper.refused(EXPECTATION_FAILED, "expect", "text", "is Zq9", "timeout_ms", 400);
    keeper.refused(EXPECTATION_FAILED, "expect", "url", "p=Zq9", "timeout_ms", 400);
    keeper.refused(NOT_FOUND, "read", "target", "text=is Zq9");
    assertThat(keeper.call("locate", "text", "is Zq9")).isEqualTo("0 elements.");
    keeper.refused(BLOCKED, "locate", "css", "[value^=Z]");
    keeper.refused(EXPECTATION_FAILED, "await", "pattern", "p=Zq9", "timeout_ms", 400);
    for (String guess : List.of("Z", "Y")) {
      keeper.refused(BLOCKED, "read", "target", "css=[value^=" + guess + "]");
      keeper.refused(BLOCKED, "read", "target", "xpath=//p[contains(., 'is " + guess + "')]");
    }
    for (String target :
        List.of("text=Yours is", "css=[class*=big]", "xpath=//p[contains(@class, 'big')]")) {
      assertThat(keeper.call("read", "target", target)).isEqualTo("Yours is •••");
    }
  }

  @Test
  void aPictureIsTheSameWhateverTheSecretIs() {
    store("twin/password", "W".repeat(PASSWORD.length()));
    site.page(
        "form",
        """
        <input id=p type=password style="caret-color: transparent" spellcheck=false
          oninput="type = 'text'; $('copy').value = $('o').textContent = value"><input id=copy><p id=o>\
        """);
    visit("<iframe src='form' width=600></iframe>");
    fillSecret("#p");
    String first = keeper.result("screenshot").image().base64();
    keeper.call("fill", "target", "#p", "secret", "twin.password");
    assertThat(keeper.result("screenshot").image().base64()).isEqualTo(first);
    page.holds("o", "W".repeat(PASSWORD.length()));

    keeper.call("fill", "target", "#p", "value", "M".repeat(PASSWORD.length()));
    assertThat(keeper.result("screenshot").image().base64())
        .as("other text shows")
        .isNotEqualTo(first);
  }

  @Test
  void soIsAPdf() throws IOException {
    store("twin/password", "W".repeat(PASSWORD.length()));
    visit(
        """
        <input id=p type=password oninput="type = 'text'; $('a').search = $('a').textContent = document.title = value">
        <a id=a href="x"></a>\
        """);
    fillSecret("#p");
    String first = printed();
    keeper.call("fill", "target", "#p", "secret", "twin.password");
    assertThat(printed()).doesNotContain("WWWWWW").hasSameSizeAs(first);
    keeper.call("fill", "target", "#p", "value", "The quick brown fox jumps");
    assertThat(printed().length()).as("other text is printed").isGreaterThan(first.length() + 200);
  }

  @Test
  void norDoesADownloadsNameOrContent() {
    store("file/token", "tok3n-Zq9-Xw7");
    site.download("get", "tok3n-Zq9-Xw7.txt", ("Your key: " + PASSWORD).getBytes(UTF_8));
    visit("<input id=p><input id=f type=file><a id=a href=get>Get</a>");
    keeper.call("fill", "target", "#p", "secret", "file.token");
    ToolResult clicked = keeper.result("click", "target", "#a");
    assertMasked(clicked);
    String content =
        keeper
            .fields("files", "file", clicked.fields().path("downloads").path(0).asString())
            .path("content")
            .asString();
    assertThat(new String(Base64.getDecoder().decode(content), UTF_8)).isEqualTo("Your key: •••");
    String file = clicked.fields().path("downloads").path(0).asString();
    assertThat(keeper.refused(ErrorCode.BLOCKED, "upload", "target", "#f", "file", file))
        .contains("holds a stored secret");
  }

  private static String printed() throws IOException {
    keeper.call("pdf", "path", "page.pdf");
    return Files.readString(keeper.directory().resolve("page.pdf"), ISO_8859_1);
  }

  private static void assertMasked(ToolResult result) {
    String base64 = Base64.getEncoder().encodeToString(("u:" + PASSWORD).getBytes(ISO_8859_1));
    assertThat(result.text() + result.fields())
        .contains("•••")
        .doesNotContain("Zq9", "Xw7", base64.substring(4, 12));
  }
}
