package dev.bridle.managed;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Keys;
import dev.bridle.config.ProfileKeys;
import dev.bridle.config.Settings;
import dev.bridle.file.Cabinet;
import dev.bridle.file.Content;
import dev.bridle.file.StoredFile;
import dev.bridle.file.WorkspaceFiles;
import dev.bridle.text.Texts;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sessions' screenshots and PDFs. A bucket is a folder among its tenant's files, so their quotas
 * and their retention hold for it.
 */
public final class Artifacts {
  /** Where one is fetched, with its bucket and its key filled in. */
  public static final String ROUTE =
      "/api/client/v1/files/buckets/{bucketKey}/objects/{objectKey}/download";

  private static final String FOLDER = "artifacts";

  /** A file that a session made. */
  public record Artifact(
      String bucketKey, String fileId, String objectKey, String contentType, String url) {
    public ObjectNode toJson() {
      return Json.object()
          .put("bucketKey", bucketKey)
          .put("fileId", fileId)
          .put("objectKey", objectKey)
          .put("contentType", contentType)
          .put("url", url);
    }
  }

  /** A stored one, ready to be read. */
  public record Found(String contentType, Content content) {}

  private final Cabinet cabinet;
  private final Settings settings;

  Artifacts(Cabinet cabinet, Settings settings) {
    this.cabinet = cabinet;
    this.settings = settings;
  }

  /** Gives the name of a bucket back, if there is one of that name. */
  public String require(String bucket) {
    if (!bucket.equals(settings.get(ProfileKeys.BUCKET))
        && !settings.get(ProfileKeys.BUCKETS).contains(bucket)) {
      throw new Failure(
          ErrorCode.NOT_FOUND,
          "There is no bucket " + Texts.quote(bucket) + ".",
          "Use "
              + settings.get(ProfileKeys.BUCKET)
              + ", or add it to the setting profiles.buckets.");
    }
    return bucket;
  }

  public Artifact keep(SessionRecord session, String extension, byte[] bytes) {
    String number = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    StoredFile file =
        files(session.subject(), session.bucket())
            .put(FOLDER, session.key() + "-" + number + "." + extension, Content.of(bytes));
    String url = ROUTE.replace("{bucketKey}", session.bucket()).replace("{objectKey}", file.name());
    return new Artifact(
        session.bucket(),
        "fil_" + number,
        file.name(),
        file.contentType(),
        settings.get(Keys.ROUTE_PREFIX) + url);
  }

  public Found find(String subject, String bucket, String objectKey) {
    WorkspaceFiles files = files(subject, require(bucket));
    return files
        .bucket(FOLDER)
        .find(objectKey)
        .map(file -> new Found(file.contentType(), files.content(file)))
        .orElseThrow(() ->
            new Failure(
                ErrorCode.NOT_FOUND,
                "The bucket has no object " + Texts.quote(objectKey) + ".",
                "It may have outlived files.retention."));
  }

  /** No workspace's name starts with an underscore. */
  private WorkspaceFiles files(String subject, String bucket) {
    return cabinet.of(subject, "_" + bucket);
  }
}
