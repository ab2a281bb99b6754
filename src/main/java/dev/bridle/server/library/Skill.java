package dev.bridle.server.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.base.Resources;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * An Agent Skill that ships in the jar, under {@code skills/<name>}. Its front matter is lines of
 * {@code key: plain text}, and a supporting file is described by its heading.
 *
 * @param supporting the paths of its files other than {@code SKILL.md}
 */
public record Skill(String name, List<String> supporting) {
  public static final String INDEX = "SKILL.md";

  private static final String MARKDOWN = "text/markdown";

  /** The address of {@code SKILL.md}, which is also the skill's. */
  public String uri() {
    return uri(INDEX);
  }

  public String uri(String path) {
    return "skill://" + name + "/" + path;
  }

  public List<String> paths() {
    return Stream.concat(Stream.of(INDEX), supporting.stream()).toList();
  }

  public String text(String path) {
    return Resources.text("skills/" + name + "/" + path);
  }

  /** The skill as {@code skills/list} and {@code skills/get} give it. */
  public ObjectNode entry() {
    ObjectNode entry = Json.object().put("uri", uri()).set("frontmatter", frontMatter());
    ArrayNode files = entry.putArray("resources");
    for (String path : paths()) {
      byte[] bytes = text(path).getBytes(UTF_8);
      files.addObject().put("uri", uri(path)).put("digest", hash(bytes)).put("size", bytes.length);
    }
    return entry;
  }

  List<Resource> resources() {
    List<Resource> resources = new ArrayList<>();
    resources.add(file(INDEX, name, frontMatter().path("description").asString()));
    for (String path : supporting) {
      String heading = text(path).lines().findFirst().orElse("").replace("# ", "");
      resources.add(file(path, name + "/" + path, heading));
    }
    resources.add(
        Resource.json(
            uri("_manifest"),
            name + "/_manifest",
            "The skill's files, with sizes and hashes.",
            _ -> manifest()));
    return resources;
  }

  private Resource file(String path, String title, String description) {
    return Resource.of(
        uri(path), title, description, MARKDOWN, _ -> new Content.Text(MARKDOWN, text(path)));
  }

  /** In the form that FastMCP's {@code download_skill} reads. */
  private ObjectNode manifest() {
    ObjectNode manifest = Json.object().put("skill", name);
    ArrayNode files = manifest.putArray("files");
    for (String path : paths()) {
      byte[] bytes = text(path).getBytes(UTF_8);
      files.addObject().put("path", path).put("size", bytes.length).put("hash", hash(bytes));
    }
    return manifest;
  }

  private ObjectNode frontMatter() {
    ObjectNode fields = Json.object();
    text(INDEX)
        .lines()
        .skip(1)
        .takeWhile(line -> !line.equals("---"))
        .map(line -> line.split(": ", 2))
        .forEach(field -> fields.put(field[0], field[1]));
    return fields;
  }

  private static String hash(byte[] bytes) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(bytes);
      return "sha256:" + HexFormat.of().formatHex(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }
}
