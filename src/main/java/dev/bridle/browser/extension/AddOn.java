package dev.bridle.browser.extension;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.Lazy;
import dev.bridle.base.Linker;
import dev.bridle.base.Resources;
import dev.bridle.base.WholeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import tools.jackson.databind.node.ObjectNode;

/** The extension's files. The page script is among them, as an add-on may not be sent code. */
public final class AddOn {
  private static final String MANIFEST = "manifest.json";
  private static final Lazy<AddOn> BUILT = new Lazy<>(AddOn::new);

  private final Map<String, String> files = new TreeMap<>();
  private final String build;

  private AddOn() {
    for (String part : List.of("background", "content", "realm", "ui")) {
      files.put(part + ".js", "void " + Linker.link("extension/" + part + "/main.js") + ";\n");
    }
    build = UUID.nameUUIDFromBytes(String.join("", files.values()).getBytes(UTF_8)).toString();
    files.put("build.json", Json.text(Json.object().put("build", build)));
    for (String name : List.of("icon.svg", "options.html", "popup.html", "style.css")) {
      files.put(name, Resources.text("extension/" + name));
    }
    var manifest = (ObjectNode) Json.parse(Resources.text("extension/" + MANIFEST));
    String version = Resources.version().replaceFirst("[^0-9.].*", "");
    files.put(MANIFEST, Json.pretty(manifest.put("version", version)));
  }

  public static AddOn built() {
    return BUILT.get();
  }

  /** Differs whenever the scripts do. A server works only with its own. */
  String build() {
    return build;
  }

  /** Writes a copy that is paired already, and gives its manifest. */
  public Path writeFolder(Path folder, Pairing pairing, int port) throws IOException {
    requireOwn(folder);
    Files.createDirectories(folder);
    for (Map.Entry<String, String> file : files.entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }
    WholeFiles.writePrivately(
        folder.resolve("pairing.json"),
        Json.text(Json.object().put("code", pairing.code()).put("port", port)));
    return folder.resolve(MANIFEST);
  }

  /** It holds no pairing code, so it can be sent away to be signed. */
  public void writeZip(Path zip) throws IOException {
    try (var out = new ZipOutputStream(Files.newOutputStream(zip))) {
      for (Map.Entry<String, String> file : files.entrySet()) {
        out.putNextEntry(new ZipEntry(file.getKey()));
        out.write(file.getValue().getBytes(UTF_8));
      }
    }
  }

  private static void requireOwn(Path folder) throws IOException {
    if (!Files.exists(folder) || Files.exists(folder.resolve("pairing.json"))) {
      return;
    }
    if (Files.isDirectory(folder)) {
      try (Stream<Path> entries = Files.list(folder)) {
        if (entries.findAny().isEmpty()) {
          return;
        }
      }
    }
    throw new Failure(
        ErrorCode.INVALID_ARGUMENT,
        folder + " holds something else than Bridle's extension.",
        "Name a new or empty folder.");
  }
}
