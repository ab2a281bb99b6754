package dev.bridle.input;

import static dev.bridle.input.Parser.ofBytes;
import static dev.bridle.input.Parser.ofText;

import dev.bridle.action.input.Upload;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Endpoint;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.ZenKeys;
import dev.bridle.file.FileNames;
import dev.bridle.file.FileUri;
import dev.bridle.flow.FlowCheck;
import dev.bridle.flow.FlowText;
import dev.bridle.flow.Paths;
import dev.bridle.flow.Template;
import dev.bridle.flow.rows.DataFile;
import dev.bridle.origin.BareOrigin;
import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import dev.bridle.page.Target;
import dev.bridle.page.input.Chord;
import dev.bridle.policy.Urls;
import dev.bridle.server.WireJson;
import dev.bridle.server.auth.OriginGuard;
import dev.bridle.testing.Scratch;
import dev.bridle.text.Cursors;
import dev.bridle.text.Prose;
import dev.bridle.toolset.authoring.workflow.Workflow;
import dev.bridle.workspace.logins.exchange.LoginFile;
import dev.bridle.workspace.mock.UrlPattern;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Every parser that Bridle has of its own. {@link ParsersTest} and {@link Fuzz} both walk this. */
final class Parsers {
  private static final Path FOLDER = Scratch.create();

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> Scratch.delete(FOLDER)));
  }

  private static final String FLOW =
      """
      name: greet
      timeout: 30
      parameters: {type: object, required: [who], properties: {who: {type: string}, n: {type: integer, default: 2, minimum: 1}}}
      steps:
        - &first {tool: fill, args: {target: "#a", value: "${who|url} ${n}"}}
        - {tool: read, id: text, note: 'it''s'}
        - *first
      """;

  static final List<Parser> ALL =
      List.of(
          ofBytes(
              "json-rpc",
              Parsers::messages,
              """
              {"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"a","_meta":{"b":[1.5e3]}}}\r
              {"jsonrpc":"2.0","method":"notifications/cancelled"}
              """),
          ofText("target", Target::parse, "@3", "role=button[name=\"Pay\"]", "text=Go", "//a[1]"),
          ofText("chord", Chord::parse, "Control+Shift+a", "Enter", "ctrl++"),
          ofText(
              "origin",
              text -> BareOrigin.parse(text).or(() -> Origin.of(text)),
              "https://a:b@bücher.example:8443/x?y#z",
              "http://[::ffff:127.0.0.1]:80",
              "http://0x7f.1"),
          ofText(
              "origin-pattern",
              text -> OriginPattern.parseAll(OriginPattern.split(text)),
              "https://*.shop.example:8443, localhost:3000"),
          ofText("host-header", Parsers::guard, "localhost:80\nhttp://localhost:80"),
          ofText("url", new Urls(true)::check, "shop.example/a b?c=%41", "data:text/html,a"),
          ofText(
              "url-pattern",
              pair((pattern, url) -> new UrlPattern(pattern).matches(url)),
              "*/api/*\nhttps://shop.example/api/a"),
          ofText(
              "flow-path",
              pair((url, pattern) -> Paths.fits(url, pattern) || Paths.fits(url, Paths.of(url))),
              "https://shop.example/orders/17/%41#/b\n/orders/*"),
          ofText("cursor", Parsers::cursor, "cursor: ID-12"),
          ofText(
              "template",
              text ->
                  Template.fill(
                      Json.orNull(text), (ObjectNode) Json.parse("{\"a\":[{\"b\":1},null]}")),
              "${a.0.b} $${a} ${ a|url }"),
          ofText(
              "flow",
              text -> FlowCheck.check(FlowText.parse(text), _ -> List.of()),
              FLOW,
              "{\"name\":\"a\",\"steps\":[{\"tool\":\"read\",\"args\":{\"a\":[1.5]}}]}"),
          ofText(
              "workflow",
              text -> Workflow.checked(FlowText.parse(text)),
              """
              {"name":"a","variables":{"b":"c"},"steps":[{"action":"goto","url":"https://shop.example/{{b}}"},
              {"action":"type","selector":"#a","text":"{{b | uppercase}}","timeout":500}]}
              """),
          ofText(
              "workflow-placeholder",
              text -> {
                Function<Object, Optional<String>> values = _ -> Optional.of("2024-02-29");
                JsonNode json = Json.orNull(text);
                return call("toolset.authoring.workflow.Placeholders", "fill", json, values);
              },
              "{{a | uppercase | split(-) | join(+)}} {{env.B | default(c)}}",
              "{{a | formatDate(YYYY-MM-DD)}} {{a | replace(2,b) | random(8)}}"),
          ofText(
              "workflow-date",
              text -> call("toolset.authoring.workflow.Dates", "read", text),
              "2024-02-29",
              "2024-02-29T10:00:00+01:00"),
          ofBytes(
              "data-file",
              input ->
                  new DataFile(file("rows", input), FlowText.parse(FLOW).flow())
                      .read(Json.object()),
              "Title\r\nWho;n\r\n\"A;\"\"b\";2\r\n",
              "{\"who\":\"a\",\"n\":3}\n"),
          ofBytes(
              "proxy-head",
              input -> call("policy.network.proxy.Head", "read", new ByteArrayInputStream(input)),
              "CONNECT shop.example:443 HTTP/1.1\r\nProxy-Authorization: Basic YTpi\r\n\r\n"),
          ofText(
              "range",
              text -> call("server.http.ByteRange", "of", text, 100L),
              "bytes=10-19",
              "bytes=-5"),
          ofText(
              "uri-template",
              uri -> {
                call("server.library.UriTemplate", "query", "a://b/{c}{?d,e}", uri);
                return call("server.library.UriTemplate", "match", "a://b/{c}{?d,e}", uri);
              },
              "a://b/%41?d=1&e=%20"),
          ofText("file-uri", FileUri::parse, "workspace://files/downloads/a%20b.pdf"),
          ofText("file-name", FileNames::safe, "../CON. a:b.tar.gz"),
          ofText("base64", Upload::decode, "data:text/plain;base64,YWJj", "YQ=="),
          ofBytes(
              "login-file",
              LoginFile::read,
              "# Netscape HTTP Cookie File\n#HttpOnly_.shop.example\tTRUE\t/\tTRUE\t4000000000\ta\tb\n",
              """
              {"cookies":[{"name":"a","value":"b","domain":"shop.example","path":"/","expires":-1,"sameSite":"Lax"}],
              "origins":[{"origin":"https://shop.example","localStorage":[{"name":"c","value":"d"}]}]}
              """),
          ofBytes("secret-file", input -> call("secret.SecretFile", "read", file("s", input)), "a"),
          ofText(
              "totp",
              text -> call("secret.Totp", "parse", text),
              "otpauth://totp/a?secret=JBSWY3DPEHPK3PXP&digits=8&period=60&algorithm=SHA256"),
          ofBytes(
              "config",
              input -> call("config.ConfigFile", "read", file("config.yaml", input)),
              """
              port: &port 8000
              limits: {tabs: *port, body: 1MiB}
              allowed_hosts: [a.example, b.example]
              secrets:
                entries:
                  shop: {allowed_urls: [https://shop.example], keys: {password: {env: A}}}
              """),
          ofText(
              "setting",
              Parsers::asEverySetting,
              "1.5m",
              "10MiB",
              "800x600",
              "redis://a:b%41@localhost:6379/1",
              "{\"latitude\":1.5,\"longitude\":2}",
              "A: b"),
          ofText(
              "endpoint",
              text -> Endpoint.parse(text, List.of("http", "ws")),
              "http://a:b%40@localhost:4444/wd"),
          ofBytes("dot-env", Parsers::dotEnv, "# a\nexport MCP_HTTP_PORT=\"9000\" # b\nC='d'\n"));

  private Parsers() {}

  static Parser named(String name) {
    return ALL.stream().filter(parser -> parser.name().equals(name)).findAny().orElseThrow();
  }

  private static Object messages(byte[] input) throws Throwable {
    Class<?> type = Class.forName("dev.bridle.server.mcp.LineReader");
    var constructor = type.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    Object lines = constructor.newInstance(new ByteArrayInputStream(input), 2000);
    Object request = null;
    for (Object line; (line = call(type, lines, "next")) != null; ) {
      byte[] bytes = ((ByteArrayOutputStream) call(line.getClass(), line, "content")).toByteArray();
      call("server.mcp.RefusedLine", "response", WireJson.tooLarge(), bytes);
      try {
        request = call("server.mcp.Request", "parse", WireJson.read(bytes));
      } catch (RuntimeException e) {
        if (!e.getClass().getSimpleName().equals("RpcError")) {
          throw e;
        }
      }
    }
    return request;
  }

  private static Object guard(String text) throws Throwable {
    return pair(
            (host, origin) -> {
              new OriginGuard("127.0.0.1", List.of()).check(host, origin);
              return true;
            })
        .read(text);
  }

  private static Object cursor(String text) {
    var cursors = new Cursors();
    String first = cursors.first(Prose.of("a 😀 word\n".repeat(60)), 100).cursor();
    return cursors.next(text.replace("ID", first.substring(0, first.indexOf('-'))), null);
  }

  private static Object asEverySetting(String text) {
    return Keys.all().stream().filter(setting -> accepts(setting, text)).count();
  }

  static boolean accepts(Setting<?> setting, String text) {
    try {
      return setting.type().reader().read(text, FOLDER).isPresent();
    } catch (Failure _) {
      return false;
    }
  }

  private static Settings dotEnv(byte[] input) throws IOException {
    file(".env", input);
    return ZenKeys.load(List.of(), Map.of("HOME", FOLDER.toString()), FOLDER);
  }

  private interface PairReader {
    Object read(String first, String second) throws Throwable;
  }

  /** The first line, and the rest. */
  private static Parser.TextReader pair(PairReader reader) {
    return text -> {
      String[] parts = text.split("\n", 2);
      return reader.read(parts[0], parts[parts.length - 1]);
    };
  }

  private static Path file(String name, byte[] content) throws IOException {
    return Files.write(FOLDER.resolve(name), content);
  }

  /** Most parsers are private to their package. */
  private static Object call(String type, String name, Object... arguments) throws Throwable {
    return call(Class.forName("dev.bridle." + type), null, name, arguments);
  }

  private static Object call(Class<?> type, Object on, String name, Object... arguments)
      throws Throwable {
    Method method =
        Stream.of(type.getDeclaredMethods())
            .filter(it -> it.getName().equals(name) && it.getParameterCount() == arguments.length)
            .findAny()
            .orElseThrow();
    method.setAccessible(true);
    try {
      return method.invoke(on, arguments);
    } catch (InvocationTargetException e) {
      throw e.getCause();
    }
  }
}
