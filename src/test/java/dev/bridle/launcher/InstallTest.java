package dev.bridle.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.LINUX;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.bridle.cli.Run;
import dev.bridle.cli.Run.Result;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installation, against fake package managers and a loopback stand-in for the makers' sites. */
class InstallTest {
  private static final String RECORD = "echo \"${0##*/} $*\" >>\"$CALLS\"\n";

  private final Map<String, byte[]> filesByEnding = new ConcurrentHashMap<>();
  private Sandbox sandbox;
  private HttpServer makers;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    sandbox = new Sandbox(folder);
    makers = HttpServer.create(new InetSocketAddress("localhost", 0), 0, "/", this::answer);
    makers.start();
    sandbox.environment.put("BRIDLE_MIRROR", "http://localhost:" + makers.getAddress().getPort());
  }

  @AfterEach
  void tearDown() {
    makers.stop(0);
  }

  @ParameterizedTest
  @CsvSource({
    "apt-get, apt-get install -y --no-install-recommends openjdk-25-jdk-headless",
    "dnf, dnf install -y java-25-openjdk-devel",
    "brew, brew install openjdk@25"
  })
  void aMissingJdkComesFromThePackageManager(String manager, String command) throws Exception {
    sandbox.jdk("package/usr/lib/jvm/openjdk", "25.0.1");
    sandbox.fake(manager, RECORD + "echo unpacking; cp -R \"$HOME/package/usr\" \"$HOME\"");

    assertThat(sandbox.run("bridle").out()).startsWith("process").contains("jvm/openjdk/bin/java");
    assertThat(sandbox.calls()).contains(command);
  }

  @Test
  void aJdkThatNoPackageHasIsDownloaded() throws Exception {
    sandbox.fake("apt-get", "exit 100");
    publishJdk();
    assertThat(sandbox.run("bridle").out()).startsWith("process").contains(".tools/jdk/bin/java");
  }

  @Test
  void aDownloadWithTheWrongChecksumIsThrownAway() throws Exception {
    publishJdk();
    filesByEnding.put("jdk.tar.gz.sha256.txt", ("0".repeat(64) + "  jdk.tar.gz").getBytes(UTF_8));

    Result result = sandbox.run("bridle");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("checksum", "is wrong", "JAVA_HOME");
    assertThat(sandbox.checkout.resolve(".tools")).isEmptyDirectory();
  }

  @Test
  void withoutConsentNothingIsInstalledAndTheCommandIsPrinted() throws Exception {
    sandbox.fake("dnf", RECORD);
    publishJdk();
    sandbox.environment.put("BRIDLE_INSTALL", "no");

    Result result = sandbox.run("bridle");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains("run: dnf install -y java-25-openjdk-devel");
    assertThat(sandbox.calls()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"y, true", "n, false"})
  @EnabledOnOs(LINUX)
  void someoneAtTheTerminalIsAsked(String answer, boolean installs) throws Exception {
    sandbox.fake("dnf", RECORD);
    sandbox.environment.put("INSTALLER", sandbox.checkout + "/scripts/install-browser");
    Run terminal = sandbox.start(Path.of("/usr/bin/script"), "-qec", "\"$INSTALLER\"", "/dev/null");
    Run.eventually("the question", () -> terminal.out().contains("chromium? [Y/n]"));
    terminal.process().getOutputStream().write((answer + "\n").getBytes(UTF_8));
    terminal.process().getOutputStream().flush();
    terminal.process().waitFor();

    assertThat(sandbox.calls().contains("dnf install -y chromium")).isEqualTo(installs);
  }

  @Test
  void debianGetsBothBuildsOfChromium() throws Exception {
    sandbox.fake("apt-get", RECORD);
    assertThat(sandbox.run("scripts/install-browser").status()).isZero();
    assertThat(sandbox.calls().getLast()).contains("install", "chromium-headless-shell chromium ");
  }

  @Test
  void aUserWhoseSudoWantsAPasswordGetsTheCommand() throws Exception {
    sandbox.environment.put("USER_ID", "1000");
    sandbox.fake("sudo", "exit 1");
    sandbox.fake("pacman", RECORD);

    Result result = sandbox.run("scripts/install-browser");
    assertThat(result.status()).isEqualTo(1);
    assertThat(result.err()).contains("run: sudo pacman -S --needed --noconfirm chromium");
    assertThat(sandbox.calls()).isEmpty();
  }

  @Test
  void firefoxComesFromTheSystemsPackagesOnlyIfItIsMissing() throws Exception {
    sandbox.environment.put("USER_ID", "0");
    sandbox.fake("apt-get", RECORD);

    assertThat(sandbox.run("scripts/install-browser", "--firefox").status()).isZero();
    assertThat(sandbox.calls()).hasSize(2).last().asString().contains("install", "firefox-esr");

    sandbox.fake("firefox", "");
    assertThat(sandbox.run("scripts/install-browser", "--firefox").status()).isZero();
    assertThat(sandbox.calls()).hasSize(2);
  }

  @Test
  void aUserWithoutRootGetsChromeUnpackedInTheCheckout() throws Exception {
    sandbox.environment.put("USER_ID", "1000");
    sandbox.fake("apt-get", RECORD);
    sandbox.fake(
        "dpkg-deb", "to=$3/opt/google/chrome; mkdir -p \"$to\"; cp \"$2\" \"$to/google-chrome\"");
    byte[] chrome = "stable".getBytes(UTF_8);
    String index =
        """
        Package: google-chrome-beta
        Filename: pool/beta.deb
        SHA256: %s

        Package: google-chrome-stable
        Filename: pool/stable.deb
        SHA256: %s
        """
            .formatted("0".repeat(64), digest("SHA-256", chrome));
    filesByEnding.put("/Packages", index.getBytes(UTF_8));
    filesByEnding.put("/pool/stable.deb", chrome);

    assertThat(sandbox.run("scripts/install-browser").status()).isZero();
    assertThat(sandbox.checkout.resolve(".tools/bin/google-chrome")).hasContent("stable");
    assertThat(sandbox.calls()).isEmpty();
  }

  @Test
  void mavenIsDownloadedWhenTooOldAndRunsOnlyIfItMatchesThePinnedChecksum() throws Exception {
    sandbox.jdk("usr/lib/jvm/openjdk", "25");
    sandbox.fake("mvn", "echo 'Apache Maven 3.6.3'");
    Sandbox.script(sandbox.machine.resolve("maven/bin/mvn"), "echo \"downloaded $*\"");
    byte[] maven = archive("maven");
    filesByEnding.put("-bin.tar.gz", maven);
    assertThat(sandbox.run("mvnw", "verify").err()).contains("is wrong", "Install Maven");

    Path wrapper = sandbox.checkout.resolve("mvnw");
    String pin = "checksum=" + digest("SHA-512", maven);
    Files.writeString(wrapper, Files.readString(wrapper).replaceFirst("checksum=\\w+", pin));
    assertThat(sandbox.run("mvnw", "verify").out()).isEqualTo("downloaded verify\n");
  }

  @Test
  void theChecksDownloadNodeWhereThereIsNoMicromamba() throws Exception {
    sandbox.jdk("usr/lib/jvm/openjdk", "25");
    sandbox.fake("chromium", "");
    for (String program :
        "firefox shellcheck redis-server bwrap chromedriver geckodriver ffmpeg weed actionlint"
            .split(" ", -1)) {
      sandbox.fake(program, "");
    }
    // Finds Selenium Grid up to date.
    sandbox.fake("cmp", "");
    Sandbox.write(sandbox.checkout.resolve("package.json"), "{}");
    Sandbox.script(sandbox.machine.resolve("node/bin/node"), "");
    Sandbox.script(sandbox.machine.resolve("node/bin/npm"), RECORD);
    byte[] node = archive("node");
    String name = "node-v22.1.0-linux-x64.tar.gz";
    filesByEnding.put(name, node);
    filesByEnding.put("SHASUMS256.txt", (digest("SHA-256", node) + "  " + name).getBytes(UTF_8));

    assertThat(sandbox.run("scripts/install-check-tools").status()).isZero();
    assertThat(sandbox.calls()).singleElement().asString().startsWith("npm install");
  }

  private void publishJdk() throws Exception {
    sandbox.jdk("published", "25.0.1");
    byte[] jdk = archive("published");
    filesByEnding.put("jdk.tar.gz", jdk);
    filesByEnding.put(
        "jdk.tar.gz.sha256.txt", (digest("SHA-256", jdk) + "  jdk.tar.gz\n").getBytes(UTF_8));
  }

  private byte[] archive(String folder) throws Exception {
    sandbox.start(sandbox.machine.resolve("bin/tar"), "-czf", "archive", folder).finish();
    return Files.readAllBytes(sandbox.machine.resolve("archive"));
  }

  private static String digest(String algorithm, byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance(algorithm).digest(bytes));
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      if (path.endsWith("/linux/x64/jdk/hotspot/normal/eclipse")) {
        exchange.getResponseHeaders().add("Location", "https://releases.test/jdk.tar.gz");
        exchange.sendResponseHeaders(307, -1);
        return;
      }
      for (Map.Entry<String, byte[]> file : filesByEnding.entrySet()) {
        if (path.endsWith(file.getKey())) {
          exchange.sendResponseHeaders(200, file.getValue().length);
          exchange.getResponseBody().write(file.getValue());
          return;
        }
      }
      exchange.sendResponseHeaders(404, -1);
    }
  }
}
