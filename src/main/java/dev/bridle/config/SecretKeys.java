package dev.bridle.config;

import dev.bridle.config.Type.Kind;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Where secrets come from. */
public final class SecretKeys {
  static final Section SECTION = new Section();

  public static final Setting<List<Path>> DIRS =
      SECTION.declare(
          "secrets.dirs",
          new Type<>(
              Kind.LIST,
              "A:B",
              "paths, separated by colons or commas",
              List.of(),
              SecretKeys::readPaths,
              paths -> paths.stream().map(Path::toString).collect(Collectors.joining(","))),
          List.of(),
          "Folders that hold a folder for each secret, with a file for each key. The first that has"
              + " a name wins.");

  /** As JSON, in the form that {@link SecretEntries} gives it. */
  public static final Setting<String> ENTRIES =
      SECTION.declare(
          "secrets.entries",
          new Type<>(
              Kind.FILE_ONLY,
              "MAP",
              "names, each with description, allowed_urls and keys",
              List.of(),
              (json, _) -> Optional.of(json),
              json -> json),
          null,
          "Secrets whose keys come from files, variables or the config file itself.");

  private SecretKeys() {}

  private static Optional<List<Path>> readPaths(String text, Path base) {
    List<Path> paths = new ArrayList<>();
    for (String item : text.split("[," + File.pathSeparator + "]", -1)) {
      if (!item.isBlank()) {
        Optional<Path> path = Types.PATH.reader().read(item.strip(), base);
        if (path.isEmpty()) {
          return Optional.empty();
        }
        paths.add(path.get());
      }
    }
    return Optional.of(paths);
  }
}
