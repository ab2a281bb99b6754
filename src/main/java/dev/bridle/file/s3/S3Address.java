package dev.bridle.file.s3;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * A folder of a bucket, and how to be let in.
 *
 * @param prefix empty, or ending in a slash
 * @param endpoint null for Amazon's
 * @param accessKey null, with its secret, to let the SDK find credentials
 */
public record S3Address(
    String bucket,
    String prefix,
    String region,
    @Nullable URI endpoint,
    @Nullable String accessKey,
    @Nullable String secretKey) {
  /** Leaves out the credentials. */
  @Override
  public String toString() {
    return "s3://" + bucket + "/" + prefix + (endpoint == null ? "" : " at " + endpoint);
  }
}
