package dev.bridle.secret;

import dev.bridle.base.Json;
import dev.bridle.origin.BareOrigin;
import dev.bridle.secret.Secret.Declaration;
import dev.bridle.secret.Secret.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Finds the secrets that directories and the config file declare. Reads no value. */
final class Declarations {
  private final List<Path> directories;
  private final List<Secret> entries;

  /** {@code entries} is the setting {@code secrets.entries}, which is checked already. */
  Declarations(List<Path> directories, String entries) {
    this.directories = directories;
    this.entries =
        Json.parse(entries)
            .propertyStream()
            .map(entry -> fromEntry(entry.getKey(), entry.getValue()))
            .toList();
  }

  /** As they are now, by name. */
  SortedMap<String, Secret> read() {
    SortedMap<String, Secret> all = new TreeMap<>();
    for (Path directory : directories) {
      for (Path folder : visibleIn(directory)) {
        if (Files.isDirectory(folder)) {
          all.computeIfAbsent(nameOf(folder), _ -> fromFolder(folder));
        }
      }
    }
    entries.forEach(entry -> all.merge(entry.name(), entry, Secret::overlaidWith));
    return all;
  }

  private static Secret fromFolder(Path folder) {
    String description = "";
    List<String> allowed = null;
    List<String> rejected = new ArrayList<>();
    SortedMap<String, Source> keys = new TreeMap<>();
    for (Path file : visibleIn(folder)) {
      String name = nameOf(file).toLowerCase(Locale.ROOT);
      if (name.equals("_description")) {
        description = descriptionIn(file);
      } else if (name.equals("_allowed_urls")) {
        allowed = originsIn(file, rejected);
      } else if (name.matches("_?allowed.?(url|origin).*")) {
        // Passing over a slip in this name would leave the secret free to go anywhere.
        rejected.add("(the file " + nameOf(file) + " is not named _allowed_urls)");
      } else if (!name.startsWith("_") && !Files.isDirectory(file)) {
        keys.put(nameOf(file), new Source.File("directory", file));
      }
    }
    return new Secret(
        nameOf(folder),
        description,
        allowed,
        rejected,
        keys,
        List.of(new Declaration("directory", folder.toString())));
  }

  private static String descriptionIn(Path file) {
    try {
      return SecretFile.read(file);
    } catch (IOException e) {
      return "(unreadable, because " + e.getMessage() + ")";
    }
  }

  private static List<String> originsIn(Path file, List<String> rejected) {
    List<String> origins = new ArrayList<>();
    try {
      for (String line : SecretFile.read(file).lines().map(SecretFile::trim).toList()) {
        if (!line.isEmpty()) {
          BareOrigin.parse(line)
              .ifPresentOrElse(origin -> origins.add(origin.toString()), () -> rejected.add(line));
        }
      }
    } catch (IOException e) {
      rejected.add("(unreadable, because " + e.getMessage() + ")");
    }
    return origins;
  }

  private static Secret fromEntry(String name, JsonNode entry) {
    SortedMap<String, Source> keys = new TreeMap<>();
    for (var key : entry.path("keys").properties()) {
      JsonNode from = key.getValue();
      keys.put(
          key.getKey(),
          from.has("file")
              ? new Source.File("file", Path.of(from.path("file").asString()))
              : from.has("env")
                  ? new Source.Variable(from.path("env").asString())
                  : new Source.Inline(from.path("value").asString()));
    }
    return new Secret(
        name,
        entry.path("description").asString(""),
        entry.has("allowed_urls")
            ? entry.path("allowed_urls").valueStream().map(JsonNode::asString).toList()
            : null,
        List.of(),
        keys,
        List.of(new Declaration("config", entry.path("location").asString(""))));
  }

  /** Kubernetes keeps its own {@code ..data} beside the keys. A mount may also come late. */
  private static List<Path> visibleIn(Path directory) {
    try (Stream<Path> children = Files.list(directory)) {
      return children.filter(child -> !nameOf(child).startsWith(".")).sorted().toList();
    } catch (IOException | UncheckedIOException _) {
      return List.of();
    }
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
