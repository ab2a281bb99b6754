package dev.bridle.file.s3;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.Content;
import dev.bridle.file.FileStore.Entry;
import dev.bridle.file.MediaTypes;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** The requests to S3. Only this class names the SDK. Keys count from the address's prefix. */
final class S3Objects {
  /** A larger file goes in parts, so that a broken connection repeats only one. */
  private static final long PART_BYTES = 16L << 20;

  private static final int MOST_PARTS = 10_000;
  private static final int TRIES = 3;

  /** In an object's metadata: which write made it. */
  private static final String STAMP = "bridle-write";

  private final S3Address address;
  private final String bucket;
  private final S3Client client;

  S3Objects(S3Address address) {
    this.address = address;
    this.bucket = address.bucket();
    var http =
        UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(2))
            .socketTimeout(Duration.ofSeconds(15));
    S3ClientBuilder builder =
        S3Client.builder()
            .region(Region.of(address.region()))
            // The automatic mode would ask a metadata service where this machine is.
            .defaultsMode(DefaultsMode.STANDARD)
            // Many other servers know neither trailing checksums nor signed chunks.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false));
    if (address.endpoint() != null) {
      builder.endpointOverride(address.endpoint()).forcePathStyle(true);
      // A proxy that the environment names is for the way out, and such a server is usually inside.
      http.proxyConfiguration(proxy -> proxy.useEnvironmentVariablesValues(false));
    }
    if (address.accessKey() != null && address.secretKey() != null) {
      builder.credentialsProvider(
          StaticCredentialsProvider.create(
              AwsBasicCredentials.create(address.accessKey(), address.secretKey())));
    }
    this.client = builder.httpClientBuilder(http).build();
  }

  Optional<Entry> head(String key) {
    return describe(key).map(head -> new Entry(key, head.contentLength(), head.lastModified()));
  }

  private Optional<HeadObjectResponse> describe(String key) {
    return ask(() -> {
      try {
        return Optional.of(client.headObject(request -> request.bucket(bucket).key(full(key))));
      } catch (S3Exception e) {
        if (e.statusCode() != 404) {
          throw e;
        }
        return Optional.empty();
      }
    });
  }

  List<Entry> list(String start) {
    int skipped = address.prefix().length();
    return ask(() ->
        client
            .listObjectsV2Paginator(request ->
                request.bucket(bucket).prefix(full(start)).encodingType(EncodingType.URL))
            .contents()
            .stream()
            .map(each -> new Entry(each.key().substring(skipped), each.size(), each.lastModified()))
            .toList());
  }

  /** False if the key is taken, and is not to be replaced. */
  boolean put(String key, Content content, boolean replacing) {
    String unless = replacing ? null : "*";
    Map<String, String> stamp = Map.of(STAMP, UUID.randomUUID().toString());
    return ask(() -> {
      for (int tries = 1; ; tries++) {
        try {
          if (content.size() > PART_BYTES) {
            putInParts(key, content, unless, stamp);
          } else {
            client.putObject(
                request ->
                    request.bucket(bucket).key(full(key)).ifNoneMatch(unless).metadata(stamp),
                body(key, content, 0, content.size()));
          }
          return true;
        } catch (S3Exception e) {
          // A request whose answer was lost is repeated, and then our own object is in the way.
          boolean repeated = tries > 1 || (e.numAttempts() != null && e.numAttempts() > 1);
          if (repeated && bears(key, stamp)) {
            return true;
          }
          if (!replacing && e.statusCode() == 412) {
            return false;
          }
          // Amazon's word for another write or a delete meanwhile. The key may yet be free.
          if (tries == TRIES || !code(e).equals("ConditionalRequestConflict")) {
            throw e;
          }
        }
      }
    });
  }

  InputStream get(String key, long from, long length) {
    String range = "bytes=" + from + "-" + (from + length - 1);
    return ask(
        () -> client.getObject(request -> request.bucket(bucket).key(full(key)).range(range)));
  }

  void delete(String key) {
    var _ = ask(() -> client.deleteObject(request -> request.bucket(bucket).key(full(key))));
  }

  void close() {
    client.close();
  }

  private boolean bears(String key, Map<String, String> stamp) {
    return describe(key)
        .filter(head -> head.metadata().containsValue(stamp.get(STAMP)))
        .isPresent();
  }

  private void putInParts(
      String key, Content content, @Nullable String unless, Map<String, String> stamp) {
    String upload =
        client
            .createMultipartUpload(request ->
                request
                    .bucket(bucket)
                    .key(full(key))
                    .contentType(MediaTypes.of(key))
                    .metadata(stamp))
            .uploadId();
    try {
      long each = Math.max(PART_BYTES, Math.ceilDiv(content.size(), MOST_PARTS));
      List<CompletedPart> parts = new ArrayList<>();
      for (long from = 0; from < content.size(); from += each) {
        int number = parts.size() + 1;
        String tag =
            client
                .uploadPart(
                    part -> part.bucket(bucket).key(full(key)).uploadId(upload).partNumber(number),
                    body(key, content, from, Math.min(each, content.size() - from)))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
      }
      client.completeMultipartUpload(request ->
          request
              .bucket(bucket)
              .key(full(key))
              .uploadId(upload)
              .ifNoneMatch(unless)
              .multipartUpload(whole -> whole.parts(parts)));
    } catch (RuntimeException e) {
      try {
        client.abortMultipartUpload(
            request -> request.bucket(bucket).key(full(key)).uploadId(upload));
      } catch (SdkException also) {
        e.addSuppressed(also);
      }
      throw e;
    }
  }

  /**
   * A part is read before its request starts. A source that failed in mid-request would leave the
   * server waiting for the rest.
   */
  private static RequestBody body(String key, Content content, long from, long length) {
    try (InputStream in = content.reader().open(from, length)) {
      byte[] bytes = new byte[Math.toIntExact(length)];
      if (in.readNBytes(bytes, 0, bytes.length) < length) {
        throw new IOException("the file was cut short while it was read");
      }
      return RequestBody.fromContentProvider(
          () -> new ByteArrayInputStream(bytes), length, MediaTypes.of(key));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String full(String key) {
    return address.prefix() + key;
  }

  private <T> T ask(Supplier<T> request) {
    try {
      return request.get();
    } catch (S3Exception e) {
      throw refusal(e);
    } catch (SdkException | UncheckedIOException e) {
      throw new Failure(
          ErrorCode.STORE_UNAVAILABLE,
          "The files in %s cannot be used: %s.".formatted(address, e.getMessage()),
          "Check the s3 settings, and that the server is running.",
          e);
    }
  }

  private Failure refusal(S3Exception e) {
    String code = code(e);
    if (code.equals("NoSuchKey")) {
      return new Failure(ErrorCode.NOT_FOUND, "The file is gone.", "List the files again.", e);
    }
    if (e.statusCode() == 507 || code.matches(".*(Quota|StorageFull).*")) {
      return new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          address + " is full. No stored file was changed.",
          "Make room there, or set files.retention.",
          e);
    }
    return new Failure(
        ErrorCode.STORE_UNAVAILABLE,
        "%s answered %s.".formatted(address, (e.statusCode() + " " + code).strip()),
        e.statusCode() == 403
            ? "Check s3.access_key, s3.secret_key and their rights to the bucket."
            : e.statusCode() < 500 && e.statusCode() != 409
                ? "Check s3.bucket and s3.region."
                : "Retry, or see its log.",
        e);
  }

  private static String code(S3Exception e) {
    return e.awsErrorDetails() == null || e.awsErrorDetails().errorCode() == null
        ? ""
        : e.awsErrorDetails().errorCode();
  }
}
