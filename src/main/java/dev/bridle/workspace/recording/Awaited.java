package dev.bridle.workspace.recording;

import dev.bridle.base.Json;
import dev.bridle.file.Bucket;
import dev.bridle.file.Content;
import dev.bridle.file.StoredFile;
import dev.bridle.store.Format;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A Grid session whose video has yet to come. It is kept among the files and not in the store,
 * which may be one that a restart empties.
 *
 * @param ended when the session was first found to be gone
 * @param taken the inbox's files that have been filed, in case one cannot be deleted
 */
record Awaited(
    String session,
    String subject,
    String workspace,
    Instant opened,
    @Nullable Instant ended,
    List<String> taken) {
  private static final Format FORMAT = new Format("awaited-recording", 1);

  static Awaited read(Bucket notes, StoredFile note) throws IOException {
    JsonNode json;
    try (InputStream in = notes.content(note).open()) {
      json = FORMAT.parse(new String(in.readAllBytes(), StandardCharsets.UTF_8));
    }
    FORMAT.known(json.path("version").asInt(1));
    if (!fileName(json.path("session").asString("")).equals(note.name())) {
      throw new IOException("it is not the note of an awaited video");
    }
    return new Awaited(
        json.path("session").asString(""),
        json.path("subject").asString(""),
        json.path("workspace").asString(""),
        Instant.ofEpochMilli(json.path("opened").asLong(0)),
        json.has("ended") ? Instant.ofEpochMilli(json.path("ended").asLong(0)) : null,
        json.path("taken").valueStream().map(name -> name.asString("")).toList());
  }

  static String fileName(String session) {
    return session + ".json";
  }

  Awaited writtenTo(Bucket notes) {
    ObjectNode json = Json.object().put("version", FORMAT.version()).put("session", session);
    json.put("subject", subject).put("workspace", workspace).put("opened", opened.toEpochMilli());
    if (ended != null) {
      json.put("ended", ended.toEpochMilli());
    }
    taken.forEach(json.putArray("taken")::add);
    notes.replace(fileName(session), Content.of(Json.bytes(json)));
    return this;
  }

  Awaited endedAt(@Nullable Instant time) {
    return new Awaited(session, subject, workspace, opened, time, taken);
  }

  Awaited having(String file) {
    List<String> all = Stream.concat(taken.stream(), Stream.of(file)).toList();
    return new Awaited(session, subject, workspace, opened, ended, all);
  }
}
