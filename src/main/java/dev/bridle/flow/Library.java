package dev.bridle.flow;

import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.PrivateFiles;
import dev.bridle.base.WholeFiles;
import dev.bridle.file.Folders;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** A workspace's flows, a file each, and behind them those of {@code global}. */
public final class Library {
  public static final String GLOBAL = "global";

  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");
  private static final List<String> ENDINGS = List.of(".yaml", ".yml", ".json");
  private static final int MOST_FLOWS = 1000;

  private final String workspace;
  private final Path own;
  private final Path global;
  private final boolean writable;

  /** A stored flow. It is {@code shared} if it is one of {@code global}. */
  public record Entry(String name, String workspace, boolean shared, Path file) {
    /** Throws if the file has been spoilt. The flow has the name of its file. */
    public FlowText read() {
      FlowText read = FlowText.read(file);
      return new FlowText(read.flow().named(name), read.text(), read.isJson(), read.places());
    }

    /** As it was typed, whether or not it is a flow. */
    public String text() {
      return FlowText.textOf(file);
    }

    /** For a list, in which a spoilt file has an {@code error} and hides no other. */
    public ObjectNode summary() {
      ObjectNode json =
          Json.object().put("name", name).put("workspace", workspace).put("shared", shared);
      try {
        Flow flow = read().flow();
        json.put("description", flow.description())
            .put("step_count", flow.steps().size())
            .set("parameters", flow.parameters());
      } catch (Failure e) {
        json.put("step_count", 0).put("error", e.message());
      }
      return json;
    }
  }

  private Library(Path dataDirectory, String subject, String workspace, boolean writable) {
    if (!NAME.matcher(workspace).matches()) {
      throw badName(workspace, "workspace");
    }
    this.workspace = workspace;
    this.own = Folders.ofWorkspace(dataDirectory, subject, workspace).resolve("flows");
    this.global = Folders.ofWorkspace(dataDirectory, Caller.OWNER, GLOBAL).resolve("flows");
    this.writable = writable;
  }

  /** As a caller has it, who cannot write to {@code global} even by naming it. Touches nothing. */
  public static Library of(Path dataDirectory, String subject, String workspace) {
    return new Library(dataDirectory, subject, workspace, !workspace.equalsIgnoreCase(GLOBAL));
  }

  /** {@code global}, for an administrator, who can write to it. */
  public static Library global(Path dataDirectory) {
    return new Library(dataDirectory, Caller.OWNER, GLOBAL, true);
  }

  /** By name. An own flow hides a shared one. */
  public List<Entry> list() {
    var names = new TreeSet<>(namesIn(own));
    names.addAll(namesIn(global));
    return names.stream().flatMap(name -> find(name).stream()).toList();
  }

  public Optional<Entry> find(String given) {
    String name = checked(given);
    return fileIn(own, name)
        .map(file -> new Entry(name, workspace, own.equals(global), file))
        .or(() -> fileIn(global, name).map(file -> new Entry(name, GLOBAL, true, file)));
  }

  /** As {@link #find}, but {@code NOT_FOUND} names those that there are. */
  public Entry get(String name) {
    return find(name)
        .orElseThrow(() -> {
          List<String> names = list().stream().map(Entry::name).limit(30).toList();
          return new Failure(
              ErrorCode.NOT_FOUND,
              "There is no flow " + Texts.quote(name) + ".",
              names.isEmpty() ? "Save one first." : "There are: " + String.join(", ", names) + ".");
        });
  }

  /** Stores a flow that has been checked, under its name, in place of any earlier one. */
  public Entry save(Flow flow) {
    return save(flow.name(), YamlWriter.write(flow));
  }

  /** Stores the text of a flow that has been checked, as it was typed. */
  public Entry save(String given, String text) {
    String name = checked(given);
    requireWritable();
    if (text.getBytes(StandardCharsets.UTF_8).length > FlowText.MOST_KIB * 1024) {
      throw FlowText.tooLarge();
    }
    if (fileIn(own, name).isEmpty() && namesIn(own).size() >= MOST_FLOWS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "A library has " + MOST_FLOWS + " flows at most.",
          "Delete one.");
    }
    Path file = own.resolve(name + ENDINGS.getFirst());
    try {
      PrivateFiles.folder(own);
      WholeFiles.write(file, text);
    } catch (IOException e) {
      throw unusable(e);
    }
    return new Entry(name, workspace, own.equals(global), file);
  }

  /** Whether there was such a flow of its own. */
  public boolean delete(String given) {
    String name = checked(given);
    requireWritable();
    boolean deleted = false;
    try {
      for (String ending : ENDINGS) {
        deleted |= Files.deleteIfExists(own.resolve(name + ending));
      }
    } catch (IOException e) {
      throw unusable(e);
    }
    return deleted;
  }

  /** The name without spaces around it, if a flow can have it. */
  public static String checked(String name) {
    if (!NAME.matcher(name.strip()).matches()) {
      throw badName(name, "flow");
    }
    return name.strip();
  }

  private void requireWritable() {
    if (!writable) {
      throw new Failure(
          ErrorCode.BLOCKED, "The flows of global are read-only.", "Name a workspace of your own.");
    }
  }

  private static Optional<Path> fileIn(Path folder, String name) {
    return ENDINGS.stream()
        .map(ending -> folder.resolve(name + ending))
        .filter(Files::isRegularFile)
        .findFirst();
  }

  private static List<String> namesIn(Path folder) {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .map(file -> String.valueOf(file.getFileName()))
          .filter(name -> ENDINGS.stream().anyMatch(name::endsWith))
          .map(name -> name.substring(0, name.lastIndexOf('.')))
          .filter(NAME.asMatchPredicate())
          .toList();
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private static Failure badName(String name, String kind) {
    return FlowText.invalid(
        Texts.quote(name) + " is not a " + kind + " name.",
        "Use 1 to 64 letters, digits, dots, dashes and underscores, starting with a letter or digit.");
  }

  private static Failure unusable(IOException e) {
    System.getLogger("flow").log(System.Logger.Level.WARNING, "The library cannot be used", e);
    return new Failure(
        ErrorCode.STORE_UNAVAILABLE,
        "The library of flows cannot be used.",
        "Check that the data directory can be written and has room; the log has the details.",
        e);
  }
}
