package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Where a workspace's files are kept, how many, and for how long. */
public final class FileKeys {
  static final Section SECTION = new Section();

  public static final Setting<Long> MAX_SIZE =
      SECTION.declare("files.max_size", Sizes.ANY, null, "The largest file that is stored.");

  public static final Setting<Long> QUOTA =
      SECTION.declare("files.quota", Sizes.ANY, null, "The most that one workspace's files hold.");

  public static final Setting<Long> CALLER_QUOTA =
      SECTION.declare(
          "files.caller_quota",
          Sizes.ANY,
          null,
          "The most that the files of all the workspaces of one key, or of the owner, hold.");

  public static final Setting<Duration> RETENTION =
      SECTION.declare(
          "files.retention",
          Types.duration(ofSeconds(1), ofDays(3650)),
          null,
          "Screenshots, recordings and downloads are deleted at this age. Kept files never are.");

  public static final Setting<Duration> LINK_TTL =
      SECTION.declare(
          "link_ttl",
          Types.bareIn("s", Types.duration(ofSeconds(1), ofDays(3650))),
          ofHours(1),
          "How long a link to a file holds. Its end is rounded up to the next ten minutes.");

  public static final Setting<String> S3_BUCKET =
      SECTION.declare(
          "s3.bucket",
          matching("NAME", "a bucket's name, with no s3:// or slash", "[A-Za-z0-9][\\w.-]{1,254}"),
          null,
          "Keeps files in this S3 bucket, which must exist, and not in the data directory.");

  public static final Setting<URI> S3_ENDPOINT =
      SECTION.declare(
          "s3.endpoint",
          WebTypes.BASE_URL,
          null,
          "An S3 server other than Amazon's, such as http://localhost:8333, in path style.");

  public static final Setting<String> S3_REGION =
      SECTION.declare(
          "s3.region",
          matching("NAME", "a region, such as eu-west-1", "[A-Za-z0-9][\\w-]*"),
          "us-east-1",
          "The bucket's region.");

  public static final Setting<String> S3_PREFIX =
      SECTION.declare(
          "s3.prefix",
          matching("PATH", "names joined by slashes", "/?(\\w[\\w.-]*+/?)+"),
          null,
          "The folder of the bucket in which files are kept.");

  public static final Setting<String> S3_ACCESS_KEY =
      SECTION.declare(
          "s3.access_key",
          Types.TOKEN,
          null,
          "The access key's id. Without it, the AWS SDK looks for credentials in its usual places.");

  public static final Setting<String> S3_SECRET_KEY =
      SECTION.declare("s3.secret_key", Types.TOKEN, null, "That key's secret.");

  private FileKeys() {}

  /** Whether files go to S3. Fails for settings that do not fit together. */
  public static boolean usesS3(Settings settings) {
    if (settings.find(S3_BUCKET).isEmpty()) {
      for (Setting<?> part :
          List.of(S3_ENDPOINT, S3_REGION, S3_PREFIX, S3_ACCESS_KEY, S3_SECRET_KEY)) {
        if (settings.source(part).isPresent()) {
          throw new InvalidSetting(
              part.key() + " is set, but s3.bucket is not.", "Name the bucket, or remove it.");
        }
      }
      return false;
    }
    if (settings.find(S3_ACCESS_KEY).isPresent() != settings.find(S3_SECRET_KEY).isPresent()) {
      throw new InvalidSetting(
          "Only one of s3.access_key and s3.secret_key is set.", "Set both, or neither.");
    }
    return true;
  }

  private static Type<String> matching(String label, String allowed, String pattern) {
    return new Type<>(
        Type.Kind.PLAIN,
        label,
        allowed,
        List.of(),
        (text, _) -> Optional.of(text).filter(given -> given.matches(pattern)),
        text -> text);
  }
}
