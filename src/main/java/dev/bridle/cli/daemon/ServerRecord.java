package dev.bridle.cli.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.base.WholeFiles;
import dev.bridle.config.Keys;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.config.Type;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What {@code server.json} says of the running server.
 *
 * @param key proves that a caller can read the data directory, and so may name local paths
 * @param settings each setting's value as text, so that a command can tell if its own differ
 */
public record ServerRecord(String url, long pid, String key, JsonNode settings) {
  private static final int FORMAT = 1;
  private static final String FILE = "server.json";

  public static String newKey() {
    byte[] key = new byte[32];
    new SecureRandom().nextBytes(key);
    return HexFormat.of().formatHex(key);
  }

  /** The record of this process. */
  public static ServerRecord of(Settings settings, int port, String key) {
    ObjectNode values = Json.object();
    for (Setting<?> setting : Keys.all()) {
      values.put(setting.key(), comparable(setting, settings.with(Keys.PORT, port)));
    }
    String host =
        switch (settings.get(Keys.HOST)) {
          case "0.0.0.0" -> "127.0.0.1";
          case "::" -> "[::1]";
          case String address -> address.contains(":") ? "[" + address + "]" : address;
        };
    return new ServerRecord(
        "http://" + host + ":" + port + settings.get(Keys.ROUTE_PREFIX),
        ProcessHandle.current().pid(),
        key,
        values);
  }

  /** Whether the server does what {@code wanted} asks for in this setting. */
  public boolean agreesOn(Setting<?> setting, Settings wanted) {
    String text = comparable(setting, wanted);
    boolean onlyLocates = List.of(Keys.DATA_DIR, Keys.CONFIG_FILE).contains(setting);
    boolean anyPort = setting.equals(Keys.PORT) && text.equals("0");
    return onlyLocates || anyPort || settings.path(setting.key()).asString("").equals(text);
  }

  @Override
  public String toString() {
    return url;
  }

  /** A secret is compared by its digest, so that the file need not hold it. */
  private static String comparable(Setting<?> setting, Settings settings) {
    String text = settings.text(setting).orElse("");
    if (text.isEmpty() || !(setting.is(Type.Kind.SECRET) || setting.is(Type.Kind.FILE_ONLY))) {
      return text;
    }
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every JDK has SHA-256", e);
    }
  }

  static Optional<ServerRecord> read(Path directory) throws IOException {
    Path file = directory.resolve(FILE);
    try {
      JsonNode json = Json.parse(Files.readString(file));
      if (json.path("format").intValue(0) != FORMAT) {
        throw unreadable(file);
      }
      return Optional.of(
          new ServerRecord(
              json.required("url").stringValue(),
              json.required("pid").longValue(),
              json.required("key").stringValue(),
              json.required("settings")));
    } catch (NoSuchFileException _) {
      return Optional.empty();
    } catch (JacksonException _) {
      throw unreadable(file);
    }
  }

  void write(Path directory) throws IOException {
    ObjectNode json =
        Json.object().put("format", FORMAT).put("url", url).put("pid", pid).put("key", key);
    json.set("settings", settings);
    WholeFiles.writePrivately(directory.resolve(FILE), Json.bytes(json));
  }

  static void delete(Path directory) throws IOException {
    Files.deleteIfExists(directory.resolve(FILE));
  }

  private static Failure unreadable(Path file) {
    return new Failure(
        ErrorCode.UNSUPPORTED,
        "A server is running, but " + file + " is damaged or from another version of Bridle.",
        "End that server's process, or use another --data-dir.");
  }
}
