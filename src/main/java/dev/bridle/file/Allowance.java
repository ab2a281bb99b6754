package dev.bridle.file;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How much may be stored, in bytes, and for how long. Null sets no limit.
 *
 * @param subject for all the workspaces of one caller together
 * @param retention for all but kept files
 */
public record Allowance(
    @Nullable Long file,
    @Nullable Long workspace,
    @Nullable Long subject,
    @Nullable Duration retention) {
  public static final Allowance ANY = new Allowance(null, null, null, null);

  /** Files from before this have expired. */
  Instant oldest() {
    return retention == null ? Instant.MIN : Instant.now().minus(retention);
  }

  boolean hasQuota() {
    return workspace != null || subject != null;
  }

  void checkFile(long size) {
    if (file != null && size > file) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The file has %s, and files.max_size is %d.".formatted(Texts.count(size, "byte"), file),
          "Raise that setting.");
    }
  }

  static void checkQuota(String setting, long quota, long used, long more) {
    if (used + more > quota) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The file needs %s, and %d of the %d that %s allows are in use."
              .formatted(Texts.count(more, "byte"), used, quota, setting),
          "Delete some files, or raise that setting.");
    }
  }
}
