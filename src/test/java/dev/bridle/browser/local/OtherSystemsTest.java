package dev.bridle.browser.local;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Caller;
import dev.bridle.base.Machine;
import dev.bridle.browser.PageScripts;
import dev.bridle.browser.cdp.CdpBrowser;
import dev.bridle.cli.Wiring;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import dev.bridle.page.Scripts;
import dev.bridle.server.ToolCall;
import dev.bridle.server.Toolset;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways of macOS and Windows, as far as they can be tried on another system. */
class OtherSystemsTest {
  @TempDir Path disk;

  @Test
  void windowsHasItsBrowsersInThreeFoldersAndOnPath() throws IOException {
    var windows =
        new Machine(
            "Windows 11",
            Map.of(
                "PROGRAMFILES", disk + "/Program Files",
                "ProgramFiles(x86)", disk + "/Program Files (x86)",
                "LOCALAPPDATA", disk + "/Local",
                "Path", ";\0;\"" + disk + "/my tools\""));
    assertThat(ChromiumFinder.find(windows, false)).isEmpty();
    assertThat(FirefoxFinder.find(windows)).isEmpty();

    Path edge = install("Program Files (x86)/Microsoft/Edge/Application/msedge.exe");
    assertThat(ChromiumFinder.find(windows, false)).hasValue(edge);
    Path chrome = install("Local/Google/Chrome/Application/chrome.exe");
    assertThat(ChromiumFinder.find(windows, false)).hasValue(chrome);
    Path shell = install("my tools/chrome-headless-shell.exe");
    assertThat(ChromiumFinder.find(windows, false)).hasValue(shell);
    assertThat(ChromiumFinder.find(windows, true)).hasValue(chrome);
    Path firefox = install("Program Files/Mozilla Firefox/firefox.exe");
    assertThat(FirefoxFinder.find(windows)).hasValue(firefox);
  }

  @Test
  void macOsHasApplicationsInTheHomeFolderToo() throws IOException {
    String name = "Some Browser.app/Contents/MacOS/Some Browser";
    Path program = install("Applications/" + name);
    Map<String, String> environment = Map.of("HOME", disk.toString());
    assertThat(new Machine("Mac OS X", environment).program(name)).hasValue(program);
    assertThat(new Machine("Linux", environment).program(name)).isEmpty();
  }

  @Test
  void withoutAShellChromiumRunsOnAPortAndLeavesNothing() {
    Settings settings = Settings.defaults().with(Keys.DATA_DIR, disk);
    PageScripts scripts = Scripts.forEveryDocument(settings.get(Keys.SETTLE_TIMER));
    var programs =
        new Programs(
            ChromiumFinder.find(false).orElseThrow(),
            "chrome",
            new Machine("Windows 11", Map.of()));
    List<Path> folders = new ArrayList<>();
    LocalBrowsers.Driver driver =
        (_, channel, downloads, headed) -> {
          folders.add(downloads.getParent());
          return new CdpBrowser(channel, scripts, downloads, headed);
        };
    List<ProcessHandle> processes;
    try (Toolset toolset = Wiring.toolset(settings, new LocalBrowsers(driver, programs, false))) {
      var arguments = Agent.arguments("url", "data:text/html,<h1>Hello");
      assertThat(toolset.call(new ToolCall("navigate", arguments, Caller.local(disk))).text())
          .contains("# Hello");
      String folder = folders.getFirst().toString();
      processes =
          ProcessHandle.current()
              .descendants()
              .filter(process -> process.info().commandLine().orElse("").contains(folder))
              .toList();
      assertThat(processes)
          .anyMatch(it -> it.info().commandLine().orElse("").contains("--remote-debugging-port"));
    }
    assertThat(Eventually.holds(() -> processes.stream().allMatch(OtherSystemsTest::isOver)))
        .isTrue();
    assertThat(Eventually.holds(() -> Files.notExists(folders.getFirst()))).isTrue();
  }

  /** One that nobody has reaped yet has no command. */
  private static boolean isOver(ProcessHandle process) {
    return process.info().commandLine().isEmpty();
  }

  private Path install(String path) throws IOException {
    Path file = disk.resolve(path);
    Files.createDirectories(file.getParent());
    Files.createFile(file).toFile().setExecutable(true);
    return file;
  }
}
