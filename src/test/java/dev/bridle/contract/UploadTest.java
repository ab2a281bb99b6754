package dev.bridle.contract;

import static dev.bridle.base.ErrorCode.BLOCKED;
import static dev.bridle.base.ErrorCode.DISABLED;
import static dev.bridle.base.ErrorCode.INVALID_ARGUMENT;
import static dev.bridle.base.ErrorCode.NOT_APPLIED;
import static dev.bridle.base.ErrorCode.NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A page gets the file, with its name, type and content. */
class UploadTest extends ActingContract {
  private static final String REPORTER =
      """
      <script>addEventListener('change', async ({ target: { files: [file] } }) =>
        report('file', `${file.name} ${file.type} ${await file.text()}`))</script>
      """;

  @Test
  void fromTextContentAndPath() throws IOException {
    Files.writeString(agent.directory().resolve("list.csv"), "a,b");
    open("<input id=file type=file>" + REPORTER);
    agent.call("upload", "target", "#file", "text", "héllo");
    page.saw("file", "upload.txt text/plain héllo");
    agent.call("upload", "target", "#file", "content", "e30=", "filename", "empty.json");
    page.saw("file", "empty.json application/json {}");
    agent.call("upload", "target", "#file", "path", "list.csv");
    page.saw("file", "list.csv text/csv a,b");
    agent.call("upload", "target", "#file", "path", "list.csv", "filename", "renamed.txt");
    page.saw("file", "renamed.txt text/plain a,b");
  }

  @Test
  void fromADownload() {
    site.download("report.txt", "report.txt", "totals".getBytes(UTF_8));
    open("<a href=report.txt>Report</a><input id=file type=file>" + REPORTER);
    Matcher address = Pattern.compile("workspace://\\S*report\\.txt").matcher(click("text=Report"));
    assertThat(address.find()).as(agent.replies().getLast()).isTrue();
    agent.call("upload", "target", "#file", "file", address.group());
    page.saw("file", "report.txt text/plain totals");
  }

  @Test
  void refusesPathsOutsideTheWorkingDirectoryAndBadArguments(@TempDir Path elsewhere)
      throws IOException {
    Path outside = Files.writeString(elsewhere.resolve("outside.txt"), "private");
    Files.createSymbolicLink(agent.directory().resolve("link.txt"), outside);
    open("<input id=file type=file>" + REPORTER);
    for (String path :
        List.of(outside.toString(), agent.directory().relativize(outside).toString(), "link.txt")) {
      agent.refused(BLOCKED, "upload", "target", "#file", "path", path);
    }
    agent.refused(NOT_FOUND, "upload", "target", "#file", "path", "missing.txt");
    agent.refused(INVALID_ARGUMENT, "upload", "target", "#file", "content", "not base64!");
    agent.refused(INVALID_ARGUMENT, "upload", "target", "#file", "text", "a", "content", "YQ==");
    agent.refused(INVALID_ARGUMENT, "upload", "target", "#file");
    page.never("file");
  }

  @Test
  void throughWhateverStandsForAHiddenInput() {
    site.page(
        "frame",
        "<input id=inner type=file hidden><button onclick=\"$('inner').click()\">Framed</button>"
            + REPORTER);
    open(
        """
        <label>Labelled<input type="file" hidden></label><div id="zone">Drop here<input type="file" hidden></div>
        <input id="late" type="file" hidden><button onclick="setTimeout(() => $('late').click(), 200)">Late</button>
        <iframe src="{OTHER}/frame"></iframe>
        """
            + REPORTER);
    for (String name : List.of("Labelled", "Drop", "Late", "Framed")) {
      agent.call("upload", "target", "text=" + name, "text", name);
      page.saw("file", "upload.txt text/plain " + name);
    }
  }

  @Test
  void refusesWhatTakesNoFile() {
    open("<input id=off type=file disabled><button id=plain>Plain</button>" + REPORTER);
    agent.refused(DISABLED, "upload", "target", "#off", "text", "a");
    agent.refused(NOT_APPLIED, "upload", "target", "#plain", "text", "a", "timeout_ms", 10_000);
    page.never("file");
  }
}
