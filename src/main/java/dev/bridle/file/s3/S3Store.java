package dev.bridle.file.s3;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.file.Content;
import dev.bridle.file.FileStore;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Files in an S3 bucket. The SDK is loaded when the first is wanted. */
public final class S3Store implements FileStore {
  private final S3Address address;
  private @Nullable S3Objects objects;
  private volatile boolean marked;

  public S3Store(S3Address address) {
    this.address = address;
  }

  @Override
  public Optional<Entry> find(String key) {
    return objects().head(FileStore.checked(key));
  }

  @Override
  public List<Entry> list(String folder) {
    return objects().list(FileStore.checked(folder) + "/").stream()
        .filter(entry -> FileStore.isKey(entry.key()))
        .toList();
  }

  @Override
  public boolean add(String key, Content content) {
    mark();
    return objects().put(FileStore.checked(key), content, false);
  }

  @Override
  public void replace(String key, Content content) {
    mark();
    objects().put(FileStore.checked(key), content, true);
  }

  @Override
  public InputStream open(String key, long from, long length) {
    return length == 0
        ? InputStream.nullInputStream()
        : objects().get(FileStore.checked(key), from, length);
  }

  @Override
  public void delete(String key) {
    objects().delete(FileStore.checked(key));
  }

  @Override
  public String probe() {
    // Unlike a request for one object, a listing says why it is refused.
    objects().list(FORMAT_KEY);
    mark();
    return address.toString();
  }

  @Override
  public synchronized void close() {
    if (objects != null) {
      objects.close();
      objects = null;
    }
  }

  private synchronized S3Objects objects() {
    if (objects == null) {
      objects = new S3Objects(address);
    }
    return objects;
  }

  private void mark() {
    if (marked) {
      return;
    }
    Entry marker = find(FORMAT_KEY).orElse(null);
    if (marker == null) {
      objects().put(FORMAT_KEY, Content.of((FORMAT + "\n").getBytes(UTF_8)), false);
    } else {
      try (InputStream in = open(FORMAT_KEY, 0, Math.min(marker.size(), 16))) {
        FileStore.requireFormat(new String(in.readAllBytes(), UTF_8), address.toString());
      } catch (IOException e) {
        throw new Failure(ErrorCode.STORE_UNAVAILABLE, address + " broke off.", "Retry.", e);
      }
    }
    marked = true;
  }
}
