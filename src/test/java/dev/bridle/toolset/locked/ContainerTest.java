package dev.bridle.toolset.locked;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bridle.base.Json;
import dev.bridle.cli.Run;
import dev.bridle.testing.Site;
import dev.bridle.toolset.locked.LockedServer.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The files under {@code deploy/locked}, as far as they can be tried without a Docker engine. */
class ContainerTest {
  @TempDir Path folder;

  @Test
  void theComposeFileAndTheProfileGiveNoMoreThanTheyMust() throws IOException {
    JsonNode service = Container.service();
    assertThat(service.propertyNames())
        .doesNotContain("volumes", "ports", "privileged", "devices", "network_mode", "pid", "ipc");
    assertThat(service.path("user").asString()).isEqualTo("pwuser");
    assertThat(service.path("cap_drop")).isEqualTo(Json.array().add("ALL"));
    assertThat(service.path("cap_add")).isEqualTo(Json.array().add("SYS_CHROOT"));
    assertThat(service.path("security_opt").toString()).contains("seccomp=./seccomp.json");
    assertThat(service.path("networks").valueStream())
        .isNotEmpty()
        .allMatch(name ->
            Container.compose().at("/networks/" + name.asString() + "/internal").asBoolean(false));
    assertThat(Files.readAllLines(Container.FILES.resolve("Dockerfile"))).contains("USER pwuser");

    JsonNode profile = Container.profile();
    assertThat(profile.path("defaultAction").asString()).isEqualTo("SCMP_ACT_ERRNO");
    assertThat(profile.findValues("names").stream().flatMap(JsonNode::valueStream))
        .map(JsonNode::asString)
        .contains("clone", "unshare", "chroot")
        .noneMatch(
            Pattern.compile(
                    "ptrace|process_vm_.*|u?mount.*|fs(open|mount|config)|pivot_root|bpf|keyctl"
                        + "|io_uring.*|perf_event_open|userfaultfd|.*_module|kexec.*|reboot")
                .asMatchPredicate());
  }

  @Test
  @EnabledOnOs(value = OS.LINUX, disabledReason = "bubblewrap and seccomp are Linux's")
  void underThoseRestrictionsChromiumWorksInsideItsOwnSandbox() throws Exception {
    try (var probe = new Container(folder.resolve("probe"), List.of("true"), Map.of(), false)) {
      Run.Result result = probe.run().finish();
      assumeTrue(result.status() == 0, "This machine runs no container at all: " + result.err());
    }
    try (var site = new Site()) {
      site.page("app", "<button onclick=\"this.textContent = 'Done'\">Go</button>");
      Map<String, String> variables = LockedServer.variables(site);
      variables.remove("BRIDLE_TOOLSET");
      variables.putAll(Map.of("BRIDLE_HOST", "127.0.0.1", "BRIDLE_PORT", "0"));
      try (var container =
          new Container(folder.resolve("server"), Container.entryPoint(), variables, true)) {
        Session session = Session.open(address(container.run()) + "/mcp", LockedServer.ADA);

        assertThat(session.call("browser_navigate", "url", site.url("app"))).contains("Go");
        assertThat(session.call("browser_click", "target", "@1")).contains("Done");
        assertThat(session.call("browser_screenshot")).startsWith("A picture");
        assertSandboxed(container.run().process().descendants().toList());
      }
    }
  }

  private static String address(Run run) throws Exception {
    Pattern listening = Pattern.compile("Listening on (\\S+)");
    Run.eventually(
        "the server", () -> listening.matcher(run.err()).find() || !run.process().isAlive());
    Matcher found = listening.matcher(run.err());
    assertThat(found.find()).as(run.err()).isTrue();
    return found.group(1);
  }

  private static void assertSandboxed(List<ProcessHandle> processes) throws IOException {
    Path server = proc(processes, "dev.bridle.cli.Main");
    Path browser = proc(processes, "--user-data-dir");
    Path renderer = proc(processes, "--type=renderer");

    assertThat(status(server, "Uid")).doesNotStartWith("0");
    assertThat(status(server, "CapBnd")).as("SYS_CHROOT at most").matches("0{11}[04]0000");
    assertThat(status(server, "Seccomp")).isEqualTo("2");
    assertThat(Files.readString(browser.resolve("cmdline"))).doesNotContain("--no-sandbox");
    assertThat(Files.readString(browser.resolve("environ"))).doesNotContain(LockedServer.ADA);
    assertThat(Integer.parseInt(status(renderer, "Seccomp_filters")))
        .isGreaterThan(Integer.parseInt(status(server, "Seccomp_filters")));
    assertThat(status(renderer, "NSpid").split("\\s+"))
        .hasSizeGreaterThan(status(server, "NSpid").split("\\s+").length);
  }

  private static Path proc(List<ProcessHandle> processes, String argument) throws IOException {
    for (ProcessHandle process : processes) {
      Path folder = Path.of("/proc", Long.toString(process.pid()));
      String line = process.isAlive() ? Files.readString(folder.resolve("cmdline")) : "";
      if (line.contains(argument) && !line.startsWith("bwrap")) {
        return folder;
      }
    }
    throw new AssertionError("No process has " + argument);
  }

  private static String status(Path process, String name) throws IOException {
    return Files.readAllLines(process.resolve("status")).stream()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst()
        .orElseThrow();
  }
}
