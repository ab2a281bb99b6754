package dev.bridle.server.http;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import io.javalin.http.Context;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.MultiPart;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.util.BufferUtil;
import org.jspecify.annotations.Nullable;

/** Reads a {@code multipart/form-data} body, within the caller's limit as any other body. */
public final class Multipart {
  private static final int MOST_PARTS = 100;

  /** {@code filename} is null for a field that is no file. */
  @SuppressWarnings("ArrayRecordComponent") // Parts are never compared.
  public record Part(String name, @Nullable String filename, @Nullable String type, byte[] bytes) {}

  private Multipart() {}

  public static boolean isIn(Context http) {
    return String.valueOf(http.contentType()).matches("(?is)\\s*multipart/form-data.*");
  }

  public static List<Part> read(Context http, int most) {
    String boundary = MultiPart.extractBoundary(http.contentType());
    if (boundary == null || boundary.isEmpty()) {
      throw malformed("its Content-Type names no boundary");
    }
    var collector = new Collector();
    var parser = new MultiPart.Parser(boundary, collector);
    parser.setMaxParts(MOST_PARTS);
    parser.parse(Content.Chunk.from(ByteBuffer.wrap(Admitted.body(http, most)), true));
    if (!collector.complete) {
      throw malformed(collector.fault);
    }
    return collector.parts;
  }

  private static Failure malformed(String fault) {
    return new Failure(
        ErrorCode.INVALID_ARGUMENT,
        "The multipart form cannot be read: " + fault + ".",
        "Let the HTTP client write the form and its Content-Type, as curl -F does.");
  }

  private static final class Collector extends MultiPart.AbstractPartsListener {
    private final List<Part> parts = new ArrayList<>();
    private final ByteArrayOutputStream content = new ByteArrayOutputStream();
    private boolean complete;
    private String fault = "it breaks off";

    @Override
    public void onPartContent(Content.Chunk chunk) {
      content.writeBytes(BufferUtil.toArray(chunk.getByteBuffer()));
    }

    @Override
    public void onPart(@Nullable String name, @Nullable String filename, HttpFields headers) {
      String type = headers.get(HttpHeader.CONTENT_TYPE);
      parts.add(
          new Part(Objects.requireNonNullElse(name, ""), filename, type, content.toByteArray()));
      content.reset();
    }

    @Override
    public void onComplete() {
      complete = true;
    }

    @Override
    public void onFailure(Throwable failure) {
      fault = Objects.requireNonNullElse(failure.getMessage(), fault);
    }
  }
}
