package dev.bridle.action.logins;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.action.Action;
import dev.bridle.action.ActionSpec;
import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.action.Arguments;
import dev.bridle.action.Call;
import dev.bridle.action.Reply;
import dev.bridle.action.capture.Kept;
import dev.bridle.action.shape.Doc;
import dev.bridle.browser.Cookie;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.policy.CallerPaths;
import dev.bridle.text.Prose;
import dev.bridle.text.Texts;
import dev.bridle.workspace.logins.Hosts;
import dev.bridle.workspace.logins.Logins;
import dev.bridle.workspace.logins.SiteData;
import dev.bridle.workspace.logins.exchange.CookiesTxt;
import dev.bridle.workspace.logins.exchange.LoginFile;
import dev.bridle.workspace.logins.exchange.StorageState;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Lists, imports and exports a workspace's logins. No reply holds a value. */
@ActionSpec(
    name = "logins",
    effect = Effect.ACTS,
    optIn = true,
    paged = true,
    positional = {"action", "path"},
    summary =
        "List the workspace's cookies and site storage, or import or export them as a Playwright"
            + " storageState or Netscape cookies.txt file. save makes a checkpoint of them, which"
            + " restore brings back.")
public final class MoveLogins implements Action<MoveLogins.Input, MoveLogins.Result> {
  private static final int NAMED_COOKIES = 5;

  /** What to do. */
  public enum Verb {
    LIST,
    IMPORT,
    EXPORT,
    SAVE,
    RESTORE,
    SAVED,
    DISCARD
  }

  /** A kind of file. */
  public enum Format {
    PLAYWRIGHT,
    NETSCAPE
  }

  public record Input(
      @Doc(
              value =
                  "list gives counts, and no values. saved does so for the checkpoint, and discard erases it.",
              fallback = "list")
          Verb action,
      @Doc(
              "A file inside the working directory, to import or to export to. For stdio and the"
                  + " command line only. Without it, export makes a workspace file.")
          @Nullable String path,
      @Doc(value = "The workspace://files/… address to import.", hint = "workspace:// URI")
          @Nullable String file,
      @Doc("The content to import.") @Nullable String text,
      @Doc(
              "For export. Without it: netscape if path ends in .txt, else playwright. Import tells"
                  + " them apart by itself.")
          @Nullable Format format,
      @Doc(value = "Only these hosts, and those below them.", hint = "Only these hosts")
          @Nullable List<String> sites) {
    public Input {
      Arguments.require(
          action != Verb.IMPORT || Arguments.given(path, file, text) == 1,
          "import takes one of path, file and text.",
          "Give just one.");
      Arguments.require(
          action == Verb.IMPORT || Arguments.given(file, text) == 0,
          "file and text are for import.",
          "Give that action.");
      Arguments.require(
          action == Verb.IMPORT || action == Verb.EXPORT || path == null,
          "path is for import and export.",
          "Give one of those actions.");
      Arguments.require(
          (action != Verb.SAVE && action != Verb.RESTORE) || sites == null || sites.isEmpty(),
          "save and restore take every site.",
          "Leave sites out.");
      sites = sites == null || sites.isEmpty() ? null : sites.stream().map(Hosts::named).toList();
    }
  }

  public record Result(
      @Doc("What the workspace has, or what was imported or exported.") List<Sites.Site> sites,
      @Doc("The exported file's address, unless it went to a path.") @Nullable String uri,
      @Doc("Where it is on the server's machine, for stdio and the command line.")
          @Nullable String path,
      @Doc("What save or restore left out.") @Nullable List<Checkpoints.Skipped> skipped) {
    Result(List<Sites.Site> sites, @Nullable String uri, @Nullable String path) {
      this(sites, uri, path, null);
    }
  }

  @Override
  public Reply<Result> run(Input input, Call call) {
    Path path = input.path() == null ? null : CallerPaths.confine(call.caller(), input.path());
    return switch (input.action()) {
      case LIST -> list(current(input, call), "This workspace");
      case IMPORT -> bring(chosen(input, read(input, path, call)), call);
      case EXPORT -> export(current(input, call), formatOf(input), path, call);
      case SAVE -> Checkpoints.save(call);
      case RESTORE -> Checkpoints.restore(call);
      case SAVED -> list(chosen(input, Checkpoints.read(call)), "The checkpoint");
      case DISCARD -> Checkpoints.discard(input.sites(), call);
    };
  }

  private static Logins logins(Call call) {
    var _ = call.tabs();
    return call.workspace().logins();
  }

  private static SiteData current(Input input, Call call) {
    return chosen(input, logins(call).current(call.deadline()));
  }

  private static SiteData chosen(Input input, SiteData data) {
    return input.sites() == null ? data : Sites.only(input.sites(), data);
  }

  private static Reply<Result> list(SiteData data, String holder) {
    List<Sites.Site> sites = Sites.of(data);
    var lines = new Prose();
    sites.forEach(site -> lines.line(site.host() + ": " + site.describe()));
    String head = holder + " has " + Sites.total(sites) + (sites.isEmpty() ? " stored." : ":");
    return Reply.of(new Result(sites, null, null), head, lines);
  }

  private static SiteData read(Input input, @Nullable Path path, Call call) {
    if (input.text() != null) {
      return LoginFile.read(input.text());
    }
    if (path != null) {
      return LoginFile.read(LoginFiles.read(path));
    }
    WorkspaceFiles files = call.workspace().files();
    return LoginFile.read(files.readUnmasked(files.find(Objects.requireNonNull(input.file()))));
  }

  private static Reply<Result> bring(SiteData data, Call call) {
    Logins.Added added = logins(call).add(data, call.deadline());
    Set<Cookie> left = new HashSet<>(added.expired());
    left.addAll(added.refused());
    List<Cookie> taken = data.cookies().stream().filter(each -> !left.contains(each)).toList();
    List<Sites.Site> sites = Sites.of(new SiteData(taken, data.lasting(), List.of()));
    var lines = new Prose();
    name(added.expired(), "Expired", lines);
    name(added.refused(), "Refused by the browser", lines);
    if (!added.stored()) {
      lines.line("They are in this browser, but not in the store.");
    }
    if (call.tabs().current().filter(tab -> tab.url().startsWith("http")).isPresent()) {
      lines.line("A page that is open may need a reload.");
    }
    return Reply.of(new Result(sites, null, null), "Imported " + Sites.total(sites) + ".", lines);
  }

  private static Format formatOf(Input input) {
    boolean text = String.valueOf(input.path()).toLowerCase(Locale.ROOT).endsWith(".txt");
    return Objects.requireNonNullElse(input.format(), text ? Format.NETSCAPE : Format.PLAYWRIGHT);
  }

  private static Reply<Result> export(
      SiteData data, Format format, @Nullable Path path, Call call) {
    var lines = new Prose();
    boolean netscape = format == Format.NETSCAPE;
    var cookies =
        data.cookies().stream()
            .collect(Collectors.partitioningBy(each -> !netscape || CookiesTxt.holds(each)));
    var held =
        new SiteData(
            cookies.getOrDefault(true, List.of()),
            netscape ? List.of() : StorageState.held(data),
            List.of());
    name(
        cookies.getOrDefault(false, List.of()),
        "Partitioned, or otherwise beyond this format",
        lines);
    if (netscape && !data.lasting().isEmpty()) {
      lines.line("This format has no place for localStorage or IndexedDB.");
    }
    if (!data.session().isEmpty()) {
      lines.line("This format has no place for sessionStorage.");
    }
    byte[] content =
        (netscape ? CookiesTxt.write(held.cookies()) : StorageState.write(held)).getBytes(UTF_8);
    Result result;
    if (path != null) {
      LoginFiles.write(path, content);
      result = new Result(Sites.of(held), null, path.toString());
    } else {
      String name = netscape ? "cookies.txt" : "storage-state.json";
      StoredFile file = call.workspace().files().put(WorkspaceFiles.Section.FILES, name, content);
      result = new Result(Sites.of(held), file.uri(), Kept.of(file, call).path());
    }
    String head =
        "Exported %s to %s. Whoever reads that file is logged in."
            .formatted(Sites.total(result.sites()), path != null ? path : result.uri());
    return Reply.of(result, head, lines);
  }

  private static void name(List<Cookie> cookies, String why, Prose lines) {
    if (!cookies.isEmpty()) {
      String named =
          cookies.stream()
              .limit(NAMED_COOKIES)
              .map(each -> Texts.quote(Texts.shorten(each.name(), 40)) + " of " + each.domain())
              .collect(Collectors.joining(", "));
      String more = cookies.size() > NAMED_COOKIES ? ", …" : ".";
      lines.line(
          "%s, and left out: %s: %s%s"
              .formatted(why, Texts.count(cookies.size(), "cookie"), named, more));
    }
  }
}
